package ops

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/table"
)

// dockerMachine reports a list of IDs, or a format of the user's own.
func dockerMachine(c engine.Call) bool { return c.HasFlag("-q", "--quiet", "--format") }

func startDockerTable(c engine.Call) engine.Compressor { return &table.Padded{Headless: c.Alone} }

// maxDockerLayers bounds what a dockerProgress remembers.
const maxDockerLayers = 1000

// A dockerProgress shows where each layer and each of Compose's resources got
// to, instead of every state on the way.
type dockerProgress struct {
	layers []string // in order of appearance
	states map[string]string
}

func startDockerProgress(engine.Call) engine.Compressor {
	return &dockerProgress{states: map[string]string{}}
}

func isDockerProgress(text string) bool {
	layer, _ := splitDockerLayer(text)
	resource, _ := splitComposeEvent(text)
	return layer != "" || resource != ""
}

func (d *dockerProgress) Fold(lines []string, out *engine.Sink) {
	last := map[string]int{}
	for i, text := range lines {
		if resource, _ := splitComposeEvent(text); resource != "" {
			last[resource] = i
		}
	}
	for i, text := range lines {
		if layer, state := splitDockerLayer(text); layer != "" && len(d.layers) < maxDockerLayers {
			if d.states[layer] == "" {
				d.layers = append(d.layers, layer)
			}
			d.states[layer] = state
			continue
		}
		switch resource, state := splitComposeEvent(text); {
		case resource == "":
			d.Finish(out)
			out.Pass(text)
		case state == "Pulled":
			// Compose does not always say that a layer is complete.
			d.layers = nil
			clear(d.states)
			out.Put(resource + " " + state)
		case last[resource] == i || !strings.HasSuffix(state, "ing") && state != "Created":
			out.Put(resource + " " + state)
		}
	}
}

// Finish counts the layers by their latest state.
func (d *dockerProgress) Finish(out *engine.Sink) {
	var parts []string
	for _, alike := range scan.GroupInOrder(d.layers, func(layer string) string { return d.states[layer] }) {
		parts = append(parts, strconv.Itoa(len(alike))+" "+d.states[alike[0]])
	}
	if len(parts) > 0 {
		out.Put("[layers: " + strings.Join(parts, ", ") + "]")
		d.layers = nil
		clear(d.states)
	}
}

// splitDockerLayer reads "ID: State" from docker, and " ID State" from Compose.
func splitDockerLayer(text string) (layer, state string) {
	text = strings.TrimPrefix(text, " ")
	const idLength = 12
	if scan.LeadingHex(text) != idLength || !scan.HasAnyPrefix(text[idLength:], ": ", " ") {
		return "", ""
	}
	rest := strings.TrimLeft(text[idLength:], ": ")
	for _, state := range layerStates {
		if meter, ok := strings.CutPrefix(rest, state); ok && strings.Trim(meter, " [=>]0123456789./kMGBs") == "" {
			return text[:idLength], state
		}
	}
	return "", ""
}

// splitComposeEvent reads a line such as " Container shop-db-1  Started".
func splitComposeEvent(text string) (resource, state string) {
	if !scan.HasAnyPrefix(strings.TrimPrefix(text, " "), "Container ", "Network ", "Volume ", "Image ") {
		return "", ""
	}
	fields := strings.Fields(text)
	if len(fields) != 3 || !slices.Contains(composeStates, fields[2]) {
		return "", ""
	}
	return fields[0] + " " + fields[1], fields[2]
}

var layerStates = []string{"Pulling fs layer", "Waiting", "Downloading", "Verifying Checksum", "Download complete",
	"Extracting", "Pull complete", "Already exists", "Preparing", "Pushed", "Layer already exists"}

var composeStates = []string{"Creating", "Created", "Starting", "Started", "Waiting", "Healthy", "Stopping", "Stopped",
	"Removing", "Removed", "Pulling", "Pulled", "Building", "Built"}
