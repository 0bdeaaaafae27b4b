package secret

import (
	"strings"
	"testing"
)

func TestLeaks(t *testing.T) {
	const value = "plum-otter-lantern-42"
	for frame, want := range map[string]int{
		`const API_KEY: string = "@";`:              1,
		`{"clientSecret": "@"}`:                     1,
		`process.env["NOTES_TOKEN"] ?? '@'`:         1,
		"headers.set(\"X-Api-Key\", `@`)":           1,
		`{ Authorization: "Bearer @" }`:             1,
		`{ Authorization: "Bearer " + "@" }`:        1,
		`"postgres://app:@@db.internal/app"`:        1,
		`fetch("https://a.example/v1?api_key=@")`:   1,
		`"Send the header Authorization: Bearer @"`: 1,
		`const cacheKey = "@";`:                     0,
		`{ nextPageToken: "@" }`:                    0,
		`["token", "@"]`:                            0,
		`{ apiKey: "your-@" }`:                      0,
		`{ apiKey: "pk_@" }`:                        0,
		`"postgres://app:@@localhost/app"`:          0,
	} {
		text := strings.Replace(frame, "@", value, 1)
		if found := Leaks(text); len(found) != want || want > 0 && strings.Contains(Mask(text), "otter") {
			t.Errorf("%s: want %d, got %v, masked as %s", text, want, found, Mask(text))
		}
	}
	const drawn = "3f9c1b7a5d2e48c6b0a1f4e7d8c92b65"
	for frame, want := range map[string]int{
		`"curl -H 'X-Api-Key: @' https://a.test"`:               1,
		`{"args": ["--token", "@"]}`:                            1,
		`apiKey: z.string().default("@")`:                       1,
		`{ appId: "A1", adminApiKey: "@", indexName: "docs" }`:  1,
		`{ appId: "A1", apiKey: "@" }`:                          1,
		`{ appId: "A1", apiKey: "@", indexName: "docs" }`:       0,
		`{ apiKey: "@", authDomain: "a.test", projectId: "a" }`: 0,
		`{ cacheKey: "@" }`:                                     0,
	} {
		if found := Leaks(strings.Replace(frame, "@", drawn, 1)); len(found) != want {
			t.Errorf("%s: want %d, got %v", frame, want, found)
		}
	}
	for _, text := range []string{
		`apiKey = "abcdefghijklmnopqrstuvwxyz123456"`, `token: "wrkspc_abcde12345"`, `token: "test-token-1234567890"`, `"sk-` + `1234567890abcdef1234567890abcdef"`,
		`"units://:key_1234@vault.acme.test/"`, `"mysql://user:password123@db.acme.test"`, `{"API_KEY": "{secret:notes/key2}"}`,
		`token = "GITHUB_V2_ACCESS_TOKEN"`, `password: "current-password"`, `privateKey: "./keys/server-2024.pem"`, "Authorization: `Bearer ${token1234567890123}`",
		`token: "notes:auth:token:v2"`, `STORAGE_TOKEN = "notes.auth.token.v2"`,
		"ghp_" + strings.Repeat("x", 36), "AKIA" + "IOSFODNN7EXAMPLE",
	} {
		if found := Leaks(text); len(found) > 0 {
			t.Errorf("%s: found %v", text, found)
		}
	}
}
