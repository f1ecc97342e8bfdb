package opencode

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/opencode/rules"
	"github.com/rtk/rtk/internal/sqlite"
	"github.com/rtk/rtk/internal/system"
)

// loadSettings reads the settings in force in dir. After an error, they may lack some rules.
func (a Agent) loadSettings(dir string) (rules.Settings, error) {
	settings, err := a.Layout.Load(dir)
	return settings, errors.Join(err, a.checkLogins(), a.checkOrganisation())
}

// shellOf returns what the tool bash runs. On Windows that is PowerShell, unless the user has named another.
func shellOf(settings rules.Settings) decide.Shell {
	usual := decide.POSIX
	if system.Current() == system.Windows {
		usual = decide.PowerShell
	}
	return decide.ShellNamed(cmp.Or(settings.Shell, os.Getenv("SHELL")), usual)
}

var errRemote = errors.New("the agent fetches settings from a server for this login, and keeps no copy")

// checkLogins fails if the user has logged in to a server that hands out settings.
func (a Agent) checkLogins() error {
	source := a.Layout.Variable("AUTH_CONTENT")
	logins := []byte(os.Getenv(source))
	if !gjson.ValidBytes(logins) {
		var err error
		source = filepath.Join(a.Layout.DataDir(), "auth.json")
		logins, err = host.ReadFile(source, host.MaxConfigBytes)
		if err != nil {
			return fmt.Errorf("%s: %w", source, err)
		}
	}
	if gjson.GetBytes(logins, `@values.#(type=="wellknown")`).Exists() {
		return fmt.Errorf("%s: %w", source, errRemote)
	}
	return nil
}

// checkOrganisation fails if the user's account has an active organisation, which has settings of its own.
func (a Agent) checkOrganisation() error {
	tables := []sqlite.Table{{Name: "account_state", Columns: []string{"active_org_id"}}}
	_, files := a.databases()
	for _, f := range files {
		var active bool
		err := sqlite.Read(f.Path, tables, func(db *sqlite.DB) {
			for range db.Query("SELECT rowid FROM account_state WHERE active_org_id != ''") {
				active = true
			}
		})
		if active {
			err = errRemote
		}
		if err != nil {
			return fmt.Errorf("%s: %w", f.Path, err)
		}
	}
	return nil
}
