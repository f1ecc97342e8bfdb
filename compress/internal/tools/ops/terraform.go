package ops

import (
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// A terraform folds plan, apply and init, of Terraform and of OpenTofu.
type terraform struct {
	refreshed int
	heredoc   bool // in a value of several lines, which stays as it is
	boxed     bool // in an error or a warning
	inPlan    bool
}

func startTerraform(engine.Call) engine.Compressor { return &terraform{} }

func isTerraformLine(text string) bool {
	return scan.HasAnyPrefix(text, "Terraform ", "OpenTofu ") &&
		scan.HasAnySuffix(text, " will perform the following actions:", " has been successfully initialized!")
}

func (t *terraform) Fold(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out,
		t.takeHeredoc, t.takeRefresh, t.takeDiagnostic, takeTerraformAdvice, takeTerraformProgress, t.takeAttributes)
}

func (t *terraform) Finish(out *engine.Sink) {
	if t.refreshed > 0 {
		out.Put("[refreshed the state of " + english.Plural(t.refreshed, "resource", "") + "]")
		t.refreshed = 0
	}
}

func (t *terraform) takeHeredoc(lines []string, out *engine.Sink) int {
	if !t.heredoc && !scan.HasAnySuffix(lines[0], "<<-EOT", "<<EOT", "<<-EOT # forces replacement") {
		return 0
	}
	t.heredoc = !t.heredoc || !strings.HasPrefix(strings.TrimLeft(lines[0], " "), "EOT")
	out.Quote(lines[0])
	return 1
}

func (t *terraform) takeRefresh(lines []string, out *engine.Sink) int {
	_, event := splitTerraformEvent(lines[0])
	if strings.HasPrefix(event, "Refreshing state...") {
		t.refreshed++
		return 1
	}
	if !scan.HasAnyPrefix(event, "Reading...", "Read complete ") {
		t.Finish(out)
	}
	return 0
}

// takeDiagnostic takes the bar off an error or a warning.
func (t *terraform) takeDiagnostic(lines []string, out *engine.Sink) int {
	text, barred := strings.CutPrefix(lines[0], "│")
	switch {
	case text == "╷" || text == "╵":
		t.boxed = text == "╷"
		if !t.boxed {
			out.Put("")
		}
	case !barred || !t.boxed:
		return 0
	case !scan.IsBlank(text):
		out.Alert(strings.TrimPrefix(text, " "))
	}
	return 1
}

// terraformAdvice holds the lines that every run prints, without the program's name.
var terraformAdvice = []string{
	" used the selected providers to generate the following execution",
	"plan. Resource actions are indicated with the following symbols:",
	"Note: You didn't use the -out option to save this plan, so  can't",
	`guarantee to take exactly these actions if you run " apply" now.`,
	" has compared your real infrastructure against your configuration",
	"and found no differences, so no changes are needed.",
	`You may now begin working with . Try running " plan" to see`,
	"any changes that are required for your infrastructure. All  commands",
	"should now work.",
	"If you ever set or change modules or backend configuration for ,",
	"rerun this command to reinitialize your working directory. If you forget, other",
	"commands will detect it and remind you to do so if necessary.",
}

func takeTerraformAdvice(lines []string, _ *engine.Sink) int {
	text := lines[0]
	if text == "" || len(text) > 80 || !scan.IsLetter(text[0]) {
		return 0
	}
	for _, name := range [...]string{"Terraform", "terraform", "OpenTofu", "tofu"} {
		text = strings.ReplaceAll(text, name, "")
	}
	if slices.Contains(terraformAdvice, text) {
		return 1
	}
	return 0
}

// splitTerraformEvent reads a line such as "aws_vpc.main: Creating...".
func splitTerraformEvent(text string) (address, event string) {
	address, event, _ = strings.Cut(text, ": ")
	name, _, _ := strings.Cut(address, "[")
	if !strings.Contains(name, ".") || strings.Contains(name, " ") {
		return "", ""
	}
	return address, event
}

// terraformLookAhead is how many lines are searched for a later word on a resource.
const terraformLookAhead = 40

// takeTerraformProgress drops the start of some work, and its ticks, if a later
// line tells more of it. The last one stays, since it says what hangs.
func takeTerraformProgress(lines []string, _ *engine.Sink) int {
	address, event := splitTerraformEvent(lines[0])
	if !scan.HasAnyPrefix(event, "Creating...", "Modifying...", "Destroying...", "Reading...", "Still ") {
		return 0
	}
	for _, text := range lines[1:min(len(lines), terraformLookAhead)] {
		later, same := strings.CutPrefix(text, address+": ")
		if same && (strings.HasPrefix(later, "Still ") || strings.Contains(" "+later, " complete after ")) {
			return 1
		}
	}
	return 0
}

// minUnknownAttributes is the fewest that are worth a line that lists them.
const minUnknownAttributes = 3

// takeAttributes takes the padding out of a block's attributes, and names those
// whose value is not known yet on one line.
func (t *terraform) takeAttributes(lines []string, out *engine.Sink) int {
	if text := lines[0]; scan.HasAnyPrefix(text, "  # ", "Plan: ") {
		t.inPlan = text[0] == ' '
		out.Alert(text)
		return 1
	}
	var all, unknown, known []string
	n, margin := 0, ""
	for ; t.inPlan && n < len(lines); n++ {
		left, value, ok := strings.Cut(lines[n], " = ")
		left = strings.TrimRight(left, " ")
		name := strings.TrimLeft(left, " +-~")
		lead := left[:len(left)-len(name)]
		isAttribute := ok && scan.IndentOf(left) >= 6 && !strings.Contains(name, " ")
		if !isAttribute || strings.Contains(value, "<<-EOT") || n > 0 && lead != margin {
			break
		}
		margin, all = lead, append(all, left+" = "+value)
		if value == "(known after apply)" {
			unknown = append(unknown, name)
		} else {
			known = append(known, left+" = "+value)
		}
	}
	if len(unknown) < minUnknownAttributes {
		out.Quote(all...)
		return n
	}
	out.Quote(known...)
	out.Put(margin + "[also, each (known after apply): " + strings.Join(unknown, ", ") + "]")
	return n
}
