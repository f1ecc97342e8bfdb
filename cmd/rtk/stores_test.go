//go:build unix

package main

import (
	"io/fs"
	"os"
	"strings"
	"testing"
)

// restore copies the store that a release wrote in /tmp/shop in 2026, as if it
// had been written in the account's folder in another year. The files are new,
// so what expires by a file's time has not.
func (a account) restore(release, year string) {
	a.t.Helper()
	store := os.DirFS("testdata/stores/" + release)
	move := strings.NewReplacer("/tmp/shop/bin", binDir, "/tmp/shop", a.dir, "2026-", year+"-")
	a.must(fs.WalkDir(store, ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		data, err := fs.ReadFile(store, name)
		a.write(move.Replace(name), move.Replace(string(data)), 0)
		return err
	}))
	// The same file, where macOS looks for it.
	a.sh(0, `mkdir home/Library && cp -R home/.config "home/Library/Application Support"`)
}

// Users have stores like this one. Never change it or these figures: for a new
// format, add a store beside it.
func TestStoreOfVersion1StaysReadable(t *testing.T) {
	for _, year := range []string{"2026", "2001", "2201"} {
		t.Run(year, func(t *testing.T) {
			t.Parallel()
			a := newAccount(t)
			a.restore("v1", year)
			want := func(status int, line string, texts ...string) {
				t.Helper()
				got := a.sh(status, line)
				for _, text := range texts {
					if !strings.Contains(got, text) {
						t.Errorf("%s: no %q in\n%s", line, text, got)
					}
				}
			}

			m := a.metrics()
			got := [...]int{m.Attempted, m.Rewritten, m.Missing, m.Executed, m.Recalls, m.Before, m.After, m.Overhead}
			if got != [...]int{2, 2, 1, 4, 1, 1181, 593, 8} ||
				m.Estimated+m.Skipped.Torn+m.Skipped.Unknown+m.Skipped.Files != 0 {
				t.Errorf("got %+v", m)
			}
			a.sh(0, "rtk tidy")
			if tidied := a.metrics(); tidied != m {
				t.Errorf("tidying made %+v of %+v", tidied, m)
			}
			a.checkReports()

			const deploy = `i=1; while [ $i -le 30 ]; do echo Uploading part $i; i=$((i+1)); done; echo Released v2`
			want(0, "rtk recall --list", "ljvlkp", "jvahrc")
			a.checkNothingLost("rtk recall ljvlkp]", a.sh(0, deploy))
			want(1, "rtk recall amgifl", "has expired")

			want(0, "rtk config | tr -s ' '", `level "tight"`, `exclude_commands ["git push"]`,
				"history_days 30", "retention_days 14")
			want(0, "rtk verify", "1/1 tests passed")
			a.write("deploy.sh", "#!/bin/sh\n"+deploy, 0)
			want(0, "cp deploy.sh deploy; chmod +x deploy; PATH=$PWD:$PATH rtk deploy",
				"Released v2\n[cut 30 lines by filter deploy")

			// Only the record of the install says that "hooks" was there before.
			want(0, "rtk init --show", "Claude Code: installed")
			want(0, `rtk init -g --agent claude --uninstall >/dev/null && tr -d ' \n' <home/.claude/settings.json`,
				`{"hooks":{}}`)
		})
	}
}
