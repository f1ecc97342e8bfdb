package decide

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/filters"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/rewrite"
)

// reservedNames are the compressors whose name, given to rtk pipe, comes before a
// filter's. The list is closed, so that no new compressor takes a filter's name.
const reservedNames = "apt astro biome bun-test bundler cargo cat cc ci-log cmake ctest curl df diff docker-build " +
	"docker-progress docker-table du eslint gh git-blame git-branch git-change git-log git-remote git-status go " +
	"go-stack golangci-lint gotestsum gradle grep hk javac jest jq js-install json kubectl-describe kubectl-get " +
	"lint-staged logs ls make mise-install mocha mvn mypy next nextest node-test npm-script paths pip playwright " +
	"pre-commit prettier ps pyright pytest rspec ruff rust-backtrace shellcheck tap task-runner terraform tree tsc " +
	"unittest uv vitest wget"

// named decides on an output of which rtk is told a name: a filter's, a command's or a compressor's.
func (c Call) named() Decision {
	name := cmp.Or(c.Filter, c.As)
	if !isReservedName(name) {
		commands := rewrite.Printers(name)
		if commands == nil {
			commands = []rewrite.Command{{}}
		}
		if d := c.servedAs(commands); d.Custom != nil {
			return d
		}
	}
	c.Filter = ""
	return c.servedAs(commandsNamed(name))
}

func isReservedName(name string) bool {
	for _, line := range []string{name, strings.Replace(name, "-", " ", 1)} {
		command := shrink.Principal(rewrite.Printers(line))
		if _, open := command.ForFilter(); command.Tool != "" && !open {
			return true
		}
	}
	return slices.Contains(strings.Fields(reservedNames), name)
}

// withFilter finds the TOML filter for an output. It takes the place of the command's compressor.
func (c Call) withFilter(d Decision) Decision {
	finder := filters.Finder{Dir: c.Dir}
	if c.Filter != "" {
		d.Custom = finder.Named(c.Filter)
	}
	if d.Custom == nil && len(d.Commands) == 1 && !c.Replayed {
		d.Custom = finder.For(d.Commands[0])
	}
	if d.Custom == nil {
		return d
	}
	if plain, ok := d.Commands[0].ForFilter(); ok && len(d.Commands) == 1 {
		d.Commands = []rewrite.Command{plain}
	}
	return d
}

func (c Call) hasFilter(command rewrite.Command) bool {
	return c.servedAs([]rewrite.Command{command}).Custom != nil
}
