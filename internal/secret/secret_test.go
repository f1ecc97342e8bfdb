package secret

import (
	"bytes"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// In these texts, « and » surround what must be masked. Every value is made up.
var secrets = []string{
	"> Authorization: Bearer «MADEUP123»\r\n> Accept: */*\n",
	`curl -H "authorization: Basic «bWFkZTp1cA==»" host`,
	`{"Authorization":["Bearer «madeup123»"]}`,
	"< Set-Cookie: «sid=madeup; Path=/»\r\n",
	"\x1b[1mCookie\x1b[0m: «a=b; c=d»\n",
	"DB_PASSWORD=«made;up&»\nPWD=/home/a\n",
	"export API_TOKEN='«madeupvalue»'\n",
	"AWS_SECRET_ACCESS_KEY=«made/Up+0123456789abcdef»\n",
	"db:\n  password: «madeup»\n  api_key: «made0up1value»\n",
	`{"client_secret": "«made \" up»", "accessToken":"«made0up1»","id":1}`,
	`{"body":"{\"token\":\"«made0up1value»\"}"}`,
	"password := \"«madeup»\"\n",
	"postgres://app:«m@deup»@db/app https://host/?access_token=«made0up1value»&page=2\n",
	"- name: DB_PASSWORD\n  value: «madeup»\n- name: HOST\n  value: db1\ntoken: >-\n  «made0up1value»\n",
	"login --password «madeup1» --verbose\n",
	"got ghp_«" + strings.Repeat("aB3", 12) + "», sk-«ant-" + strings.Repeat("aB3", 12) + "».\n",
	"AKIA«MADEUP0123456789» ey" + "J«hbGciOiJub25lIn0.e30.made0up»\n",
	pem("BEGIN") + "\n«" + keyLine + "»\n«" + keyLine + "»\n«bWFkZQ==»\n" + pem("END") + "\nafter\n",
	`{"key":"` + pem("BEGIN") + `\n«` + keyLine + `»\n«bWFk»\n` + pem("END") + `\n"}`,
	"1: " + pem("BEGIN") + "\n2: «" + keyLine + "»\n3: «bWFk»\n4: " + pem("END"),
	strings.Repeat("x ", 3*lookAhead) + "token=«" + strings.Repeat("a1", 2*lookAhead) + "» after",
}

var keyLine = strings.Repeat("bWFkZSB1cA00", 5)

func pem(edge string) string { return "-----" + edge + " RSA " + keyHeading + "-----" }

func inParts(text string, size int) string {
	var m Masker
	var out []byte
	for ; len(text) > size; text = text[size:] {
		out = append(out, m.Next([]byte(text[:size]))...)
	}
	out = append(out, m.Next([]byte(text))...)
	return string(append(out, m.End()...))
}

func TestSecretsAreMaskedHoweverTheyAreSplit(t *testing.T) {
	for _, marked := range secrets {
		parts := bytes.Split([]byte(strings.ReplaceAll(marked, "»", "«")), []byte("«"))
		text := string(bytes.Join(parts, nil))
		for i := 1; i < len(parts); i += 2 {
			cover(parts[i])
		}
		want := string(bytes.Join(parts, nil))
		for _, size := range []int{len(text), 1, 2, 7, 1000} {
			got := inParts(text, size)
			if got != want {
				t.Errorf("in parts of %d:\n got %.300q\nwant %.300q", size, got, want)
				break
			}
		}
	}
}

func TestCodeThatNamesASecretIsLeftAlone(t *testing.T) {
	for _, text := range []string{
		"token = getToken()", "apiKey: string", `"max_tokens": 4096`, "TOKEN: ${{ secrets.X }}", "password: str",
		"password: password,", "const apiKey = process.env.API_KEY2;", "TOKEN=$GITHUB_TOKEN", "token == other1234",
		`API_KEY = os.environ["API_KEY"]`, "Authorization: `Bearer ${token}`", `"Authorization": "Bearer " + token`,
		`"password": "Enter your password"`, `print("password: " + p + "!")`, "id-token: write", "secret::Store",
		"https://user:${PASS}@host https://host:80/a@b", "npm_config_user_agent sk-learn-is-a-library",
		"let private_key = vec![0u8; 32];", `"some-oauth": "0.0.0-20250322224806"`,
		"cookie: string;", `"nextPageToken": "made0up1value"`, "--token string   the token", "token: Option<String>,",
		`if s.startswith("` + pem("BEGIN") + "\"):\n    return parse(s)\n",
	} {
		if In([]byte(text)) {
			t.Errorf("%q became %q", text, Mask(text))
		}
	}
}

func FuzzMaskKeepsEveryLineInPlace(f *testing.F) {
	for _, text := range secrets {
		f.Add(text, uint8(3))
	}
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		got := inParts(text, int(size)+1)
		if len(got) != len(text) || strings.Count(got, "\n") != strings.Count(text, "\n") {
			t.Errorf("%q became %q", text, got)
		}
	})
}

func BenchmarkMasker(b *testing.B) {
	text := bytes.Repeat([]byte("2026-01-02 10:11:12 INFO src/app/user_store.go:41: request served status=200\n"), 800)
	b.SetBytes(int64(len(text)))
	var m Masker
	for b.Loop() {
		m.Next(text)
	}
}

func TestAnyMixOfFragmentsKeepsEveryLineInPlace(t *testing.T) {
	fragments := append(strings.Fields(`token password Authorization Cookie value Bearer Digest : = := " ' \ \" |
		> - -- :// @ $ ( [ , ; . A I Iza a1b2c3d4e5f6g7h8i9`), " ", " ", "\n", "\r")
	fragments = append(fragments, "\x1b[1m", "\x1b", pem("BEGIN"), keyLine)
	fragment := rapid.SampledFrom(append(fragments, tokenPrefixes...))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(fragment, 20, 200).Draw(t, "fragments"), "")
		got := inParts(text, rapid.IntRange(1, 50).Draw(t, "size"))
		if len(got) != len(text) || strings.Count(got, "\n") != strings.Count(text, "\n") {
			t.Errorf("%q became %q", text, got)
		}
	})
}
