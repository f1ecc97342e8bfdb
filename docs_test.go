package rtk_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	markdownLink    = regexp.MustCompile(`\]\(([^)\s#]*)(?:#([^)\s]+))?\)`)
	markdownHeading = regexp.MustCompile(`(?m)^#+ (.+)$`)
	notInAnchor     = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	for _, pattern := range []string{"README*.md", "docs/*.md", "docs/agents/*.md", "e2e/README.md"} {
		pages, err := filepath.Glob(pattern)
		if err != nil || len(pages) == 0 {
			t.Fatalf("%s matches %q: %v", pattern, pages, err)
		}
		for _, page := range pages {
			checkLinks(t, page)
		}
	}
}

func checkLinks(t *testing.T, page string) {
	t.Helper()
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	for _, link := range markdownLink.FindAllStringSubmatch(string(text), -1) {
		file, anchor := link[1], link[2]
		if strings.HasPrefix(file, "https://") {
			continue
		}
		path := page
		if file != "" {
			path = filepath.Join(filepath.Dir(page), file)
		}
		target, err := os.ReadFile(path)
		if err != nil {
			t.Errorf("%s: %v", page, err)
			continue
		}
		if anchor != "" && !slices.Contains(anchorsOf(string(target)), anchor) {
			t.Errorf("%s: %s has no heading #%s", page, path, anchor)
		}
	}
}

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(page string) (anchors []string) {
	for _, heading := range markdownHeading.FindAllStringSubmatch(page, -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}
