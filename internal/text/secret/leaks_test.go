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
	for _, text := range []string{
		`token = "GITHUB_V2_ACCESS_TOKEN"`, `password: "current-password"`, `privateKey: "./keys/server-2024.pem"`, "Authorization: `Bearer ${token1234567890123}`",
		`token: "notes:auth:token:v2"`, `STORAGE_TOKEN = "notes.auth.token.v2"`,
		"ghp_" + strings.Repeat("x", 36), "AKIA" + "IOSFODNN7EXAMPLE",
	} {
		if found := Leaks(text); len(found) > 0 {
			t.Errorf("%s: found %v", text, found)
		}
	}
}
