package compress

import (
	"slices"
	"sync"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/generic"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/tools/apple"
	"github.com/rtk/rtk/compress/internal/tools/dotnet"
	"github.com/rtk/rtk/compress/internal/tools/elixir"
	"github.com/rtk/rtk/compress/internal/tools/files"
	"github.com/rtk/rtk/compress/internal/tools/git"
	"github.com/rtk/rtk/compress/internal/tools/github"
	"github.com/rtk/rtk/compress/internal/tools/golang"
	"github.com/rtk/rtk/compress/internal/tools/js"
	"github.com/rtk/rtk/compress/internal/tools/jvm"
	"github.com/rtk/rtk/compress/internal/tools/native"
	"github.com/rtk/rtk/compress/internal/tools/ops"
	"github.com/rtk/rtk/compress/internal/tools/php"
	"github.com/rtk/rtk/compress/internal/tools/python"
	"github.com/rtk/rtk/compress/internal/tools/ruby"
	"github.com/rtk/rtk/compress/internal/tools/runners"
	"github.com/rtk/rtk/compress/internal/tools/rust"
	"github.com/rtk/rtk/compress/internal/tools/shell"
)

// catalog lists every compressor. Where the content picks several tools, they
// run in this order.
var catalog = sync.OnceValue(func() *engine.Catalog {
	return &engine.Catalog{
		Tools: slices.Concat(
			runners.Tools(), // first, since their prefixes hide every other tool's lines
			files.Tools(),
			git.Tools(),
			github.Tools(),
			rust.Tools(),
			golang.Tools(),
			js.Tools(),
			python.Tools(),
			shell.Tools(), // before native, since shellcheck can print as gcc does
			ruby.Tools(),
			php.Tools(),
			elixir.Tools(),
			jvm.Tools(), // before native, since cc would take javac's errors
			dotnet.Tools(),
			apple.Tools(), // before native, since Xcode's steps stand between clang's messages
			native.Tools(),
			ops.Tools(),
		),
		Generic:           generic.Compressors,
		GenericInAnyOrder: generic.InAnyOrder,
	}
})

// Tools returns the names that [Source.Tool] can have.
func Tools() []string {
	return scan.Map(catalog().Tools, func(t engine.Tool) string { return t.Name })
}
