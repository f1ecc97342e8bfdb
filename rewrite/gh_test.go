package rewrite

import "testing"

func TestGhFilesAndTokens(t *testing.T) {
	for line, want := range map[string]struct{ read, secret bool }{
		"gh api repos/acme/shop/pulls/7": {},
		"gh api repos/acme/shop/contents/a.json -H 'Accept: application/vnd.github.raw'": {read: true},
		"gh api repos/acme/shop/contents/a.json --jq '.content | @base64d'":              {read: true},
		"gh repo read-file a.json":                {read: true},
		"gh gist view 5d1e":                       {read: true},
		"gh auth token":                           {secret: true},
		"gh config get -h github.com oauth_token": {secret: true},
		"gh api -X POST repos/acme/shop/actions/runners/registration-token": {secret: true},
		"gh api -X POST app/installations/5/access_tokens":                  {secret: true},
	} {
		if got := Printers(line)[0]; got.Read != want.read || got.Secret != want.secret {
			t.Errorf("%s: read %t, secret %t; want %+v", line, got.Read, got.Secret, want)
		}
	}
}
