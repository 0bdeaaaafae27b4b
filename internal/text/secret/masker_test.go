package secret

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// In each of these, § stands for a credential.
var placements = []string{
	`curl -u admin:§ https://a.test`, `curl --user "admin:§"`, `["-u", "admin:§"]`, `btoa("admin:§")`,
	`curl -H "X-Api-Key: §"`, `Authorization: Basic §`, `authorization: bearer §`, `Cookie: sid=§; a=b`, `PRIVATE-TOKEN: §`,
	`https://a.test/?key=§&b=1`, `https://a.test/?b=1&access_token=§`, `https://§@a.test/repo.git`, `redis://:§@a.test`, `?sv=1&sig=§`,
	`tool --token §`, `tool --api-key=§`, `["--password", "§"]`, `Server=a;Password=§;`, `AccountKey=§;`, `export PGPASSWORD=§`,
	`api_key: §`, `The API key is §.`, `key: "§"`, `API_KEY_PROD = '§'`, `{"tokens": ["§"]}`, `"{\"secret\": \"§\"}"`,
	`mysql -uroot -p§ notes`, `sshpass -p § ssh a`, `redis-cli -h a -a §`, `https://hooks.a.test/T0/§`, `https://a.test/api/webhooks/§`, `new Client("§")`,
	`<password>§</password>`, `<ApiKey>§</ApiKey>`, `jdbc:oracle:thin:scott/§@db:1521`, `"https://rpc.a.test/v2/§"`,
	`token: options.token ?? "§"`, `apiKey: z.string().describe("Its key (a secret)").default("§")`, `"token": { "type": "string", "default": "§" }`,
}

func TestEveryPlacementIsMasked(t *testing.T) {
	drawn := rapid.StringMatching(`([a-m][1-4][N-Z][5-9]){5,12}`).Filter(func(value string) bool { return !IsPlaceholder(value) })
	seeded.Check(t, func(t *rapid.T) {
		value := drawn.Draw(t, "value")
		for _, frame := range placements {
			if masked := Mask(strings.Replace(frame, "§", value, 1)); strings.Contains(masked, value[:4]) || strings.Contains(masked, value[len(value)-4:]) {
				t.Fatalf("%s is masked as %s", frame, masked)
			}
		}
	})
}

func TestPasswordsNeedNotLookRandom(t *testing.T) {
	for _, text := range []string{`password: "swordfish"`, `dbPass = 'a swordfish in the sea'`, `--password=swordfish`, `curl -u me:swordfish`, `"X-Auth": "swordfish-and-chips"`, `db://me:p@$swordfish@host`,
		`jwt.sign({ id, role }, "swordfish")`, `createHmac("sha256", "swordfish")`, `<password>swordfish</password>`} {
		if masked := Mask(text); strings.Contains(masked, "fish") {
			t.Errorf("%s is masked as %s", text, masked)
		}
	}
}

func TestCodeAndProseAreLeftAlone(t *testing.T) {
	for _, text := range []string{
		`const token = await getToken("github-app");`, `{ token: accessToken, password: options.password }`, `"?token=" + token + "&b=" + b`,
		`{ password: "Your password", tokenUrl: "https://a.test/oauth2/token", credentials: "same-origin" }`, `token: "ethereum"`,
		`The token is base64-encoded. Use Basic authentication, or pass --password and a key such as PROJ-1234.`,
		`{ maxTokens: 4096, nextPageToken: "a1b2c3d4e5f6g7h8i9", bypass: "everything" }`, `"API_KEY": "{secret:notes/key}"`, `sort -u names.txt`,
		`"https://a.test/notes/commit/3f9c1b7a5d2e48c6b0a1f4e7d8c92b65"`, `Promise<Token>(read)`, `jwt.sign(claims, secret)`,
		`{ "digest": "3f9c1b7a5d2e48c6b0a1f4e7d8c92b65", model: "claude-3-5-sonnet-20241022", call: "listObjectsV2Command" }`,
	} {
		if masked := Mask(text); masked != text {
			t.Errorf("%q became %q", text, masked)
		}
	}
}

func TestKnownValueIsMaskedHoweverItIsCut(t *testing.T) {
	const value = "k3Jq8ZtV1mWc5RbN7yHd2LsG9fXa4PeU"
	masker := NewMasker(nil)
	masker.LearnFile(&source.File{Text: `const apiKey = "` + value + `";`})
	for from := range len(value) {
		for to := from + minPassword; to <= len(value); to++ {
			if got, want := masker.Text("saw "+value[from:to]+"…"), "saw "+strings.Repeat("*", to-from)+"…"; got != want {
				t.Fatalf("got %s", got)
			}
		}
	}
}

func TestWhatIsLearntSparesOrdinaryWords(t *testing.T) {
	masker := NewMasker([]string{"get_v2token_now"})
	masker.LearnFile(&source.File{Text: `a = { password: "postgres2024" }; b = { password: "string" }; c = { token: "get_v2token_now" }`})
	const text = `tool "get_v2token_now" takes a "string" for postgres`
	if got := masker.Message(text); got != text {
		t.Errorf("got %s", got)
	}
	if got, want := masker.Message(`"password" is "string"`), `"password" is "******"`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestValueGoesByTheProperty(t *testing.T) {
	property := func(fallback string) *jsontree.Value {
		return jsontree.NewObject().Set("type", jsontree.NewString("string")).Set("default", jsontree.NewString(fallback))
	}
	schema := jsontree.NewObject().Set("password", property("swordfish")).Set("user", property("swordfish"))
	const want = `{"password":{"type":"string","default":"*********"},"user":{"type":"string","default":"swordfish"}}`
	if got := NewMasker(nil).Value(schema).JSON(); got != want || schema.Get("password", "default").Str() != "swordfish" {
		t.Errorf("got %s from %s", got, schema.JSON())
	}
}

func TestADefaultIsMaskedAtAnyDepth(t *testing.T) {
	const drawn = "k3Jq8ZtV1mWc5RbN7yHd"
	property := jsontree.NewObject().Set("default", jsontree.NewObject().Set("v", jsontree.NewString(drawn)))
	for name, isMasked := range map[string]bool{"auth": true, "filter": false} {
		if got := NewMasker(nil).Value(jsontree.NewObject().Set(name, property)).JSON(); strings.Contains(got, drawn) == isMasked {
			t.Errorf("got %s", got)
		}
	}
}

// Fingerprints in users' baselines rest on these very bytes.
func TestStrictMaskingNeverChanges(t *testing.T) {
	for text, want := range map[string]string{
		`curl -u me:k3Jq8ZtV1mWc5RbN -H "X-Api-Key: k3Jq8ZtV1mWc5RbN" a.test?key=k3Jq8ZtV1mWc5RbN`: `curl -u me:k3Jq8ZtV1mWc5RbN -H "X-Api-Key: k3Jq8ZtV1mWc5RbN" a.test?key=k3Jq8ZtV1mWc5RbN`,
		`{ password: "swordfish", apiKey: "abcdefghijklmnop12" }`:                                  `{ password: "swordfish", apiKey: "******************" }`,
		`db://me:swordfish@host STORAGE_KEY=notes2`:                                                `db://me:*********@host STORAGE_KEY=******`,
	} {
		if got := MaskStrictly(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
