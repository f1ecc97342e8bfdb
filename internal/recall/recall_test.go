package recall

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system/systemtest"
)

func isolate(t *testing.T) {
	systemtest.SetHome(t, t.TempDir())
	systemtest.SetTemp(t, t.TempDir())
	t.Setenv("RTK_DATA_DIR", t.TempDir())
}

func save(t *testing.T, text string) string {
	s := Saver{Source: Source{Command: "make", Compressor: "build", Project: "/p", Agent: "codex"}}
	feed(t, &s, text)
	id, ok := s.Save()
	if !ok {
		t.Error("Save failed")
	}
	s.Close(true)
	return id
}

func fetch(id string, sel Selection) (string, error) {
	var b strings.Builder
	err := Fetch(&b, id, sel)
	return b.String(), err
}

func wantOutput(t *testing.T, id, want string) {
	t.Helper()
	if got, err := fetch(id, Selection{}); err != nil || got != want {
		t.Errorf("recall %s: got %.40q (%d bytes), %v; want %.40q (%d bytes)", id, got, len(got), err, want, len(want))
	}
}

func setAge(t *testing.T, id string, age time.Duration) {
	then := time.Now().Add(-age)
	if err := os.Chtimes(filepath.Join(state.Dir(), savedDir, id), then, then); err != nil {
		t.Fatal(err)
	}
}

func TestOutputIsRecallableWhileItStreams(t *testing.T) {
	for _, size := range []int{1, memoryLimit} {
		isolate(t)
		first := strings.Repeat("\x00\xff\r\n", size)
		var s Saver
		feed(t, &s, first)
		id, _ := s.Save()
		wantOutput(t, id, first)
		feed(t, &s, "no newline")
		wantOutput(t, id, first+"no newline")
		if again, ok := s.Save(); again != id || !ok {
			t.Errorf("second Save: %q, %v; want %q", again, ok, id)
		}
		s.Close(true)
		wantOutput(t, id, first+"no newline")
	}
}

func TestNothingIsLeftUnlessCut(t *testing.T) {
	isolate(t)
	var small, large, withdrawn Saver
	feed(t, &small, strings.Repeat("x", memoryLimit))
	if entries, _ := os.ReadDir(state.Dir()); len(entries) > 0 {
		t.Errorf("a small output touched the disk: %v", entries)
	}
	feed(t, &large, strings.Repeat("x", memoryLimit+1))
	if len(large.held) > 0 || len(saved()) > 0 {
		t.Error("a large output is in memory, or listed before any cut")
	}
	withdrawn.Save()
	small.Close(true)
	large.Close(true)
	withdrawn.Close(false)
	if left := files(savedDir); len(left) > 0 {
		t.Errorf("left %s", left[0].Path)
	}
}

func TestSaveSaysWhenItCannot(t *testing.T) {
	isolate(t)
	for name, spoil := range map[string]func(*Saver){
		"over the cap": func(s *Saver) { s.size = config.MaxRecallBytes },
		"write error":  func(s *Saver) { s.file.Close() },
	} {
		var s Saver
		feed(t, &s, "promised")
		id, _ := s.Save()
		spoil(&s)
		if n, err := io.WriteString(s.Stream(), "more"); n != 4 || err != nil {
			t.Errorf("%s: Write = %d, %v", name, n, err)
		}
		if _, ok := s.Save(); ok {
			t.Errorf("%s: Save succeeded", name)
		}
		s.Close(true)
		wantOutput(t, id, "promised")
	}

	t.Setenv("RTK_DATA_DIR", systemtest.Unwritable(t))
	wantOutput(t, save(t, "in the fallback"), "in the fallback")
	systemtest.SetTemp(t, systemtest.Unwritable(t))
	if _, ok := new(Saver).Save(); ok {
		t.Error("Save succeeded with nowhere to write")
	}
}

func TestConcurrentSavers(t *testing.T) {
	isolate(t)
	ids := make([]string, 200)
	var wg sync.WaitGroup
	for i := range ids {
		wg.Go(func() { ids[i] = save(t, strconv.Itoa(i)) })
	}
	wg.Wait()
	for i, id := range ids {
		wantOutput(t, id, strconv.Itoa(i))
	}
	if _, err := Find(ids[0][:5]); err != nil {
		t.Errorf("a prefix: %v", err)
	}
	if got, other := len(List("/p")), len(List("/other")); got != 200 || other != 0 {
		t.Errorf("listed %d, and %d of another project", got, other)
	}
}

func TestSelection(t *testing.T) {
	isolate(t)
	long := strings.Repeat("x", 3*bufferSize) + "END\n"
	id := save(t, "a1\nb2\r\n"+long+"\na5")
	for _, c := range []struct {
		sel       Selection
		want, err string
	}{
		{Selection{Lines: 1}, "a1\n", ""},
		{Selection{From: 2, Lines: 2}, "b2\r\n" + long, ""},
		{Selection{From: 4, Lines: 99}, "\na5", ""},
		{Selection{Grep: `\d$`}, "a1\nb2\r\na5", ""},
		{Selection{Grep: `^x+END$`}, long, ""},
		{Selection{Grep: `^$`}, "\n", ""},
		{Selection{Grep: `\d`, From: 2, Lines: 1}, "b2\r\n", ""},
		{Selection{Grep: `z`}, "", "no line matches `z`"},
		{Selection{Grep: `(`}, "", "bad pattern"},
		{Selection{From: 6}, "", "ends at line 5"},
		{Selection{Lines: -1}, "", "negative"},
	} {
		got, err := fetch(id, c.sel)
		wrongError := (err == nil) != (c.err == "") || !strings.Contains(fmt.Sprint(err), c.err)
		if got != c.want || wrongError {
			t.Errorf("%+v: got %.40q, %v; want %.40q, %q", c.sel, got, err, c.want, c.err)
		}
	}
}

func TestFindNamesTheTrouble(t *testing.T) {
	isolate(t)
	for name, content := range map[string]string{"aaaaaa": "torn", "aaaaab": "{\"v\":2}\n"} {
		if err := state.Append(filepath.Join(state.Dir(), savedDir, name), []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	for id, want := range map[string]string{
		"": "not a recall ID", "../saved/aaaaaa": "not a recall ID", "zzzzzz": "unknown",
		"aaa": "2 recall IDs start", "aaaaaa": "damaged", "aaaaab": "version 2",
	} {
		if _, err := Find(id); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Find(%q): %v, want %q", id, err, want)
		}
	}
}

func TestRetention(t *testing.T) {
	isolate(t)
	text := strings.Repeat("x", 1000)
	stale, oldest, older, future := save(t, text), save(t, text), save(t, text), save(t, text)
	setAge(t, stale, 8*day)
	setAge(t, oldest, 6*day)
	setAge(t, older, 5*day)
	setAge(t, future, -365*day)
	wantExpired := func(id string) {
		t.Helper()
		if _, err := Find(id); !errors.Is(err, errExpired) {
			t.Errorf("got %v, want expired", err)
		}
	}
	wantExpired(stale)
	Prune()
	wantExpired(stale)
	wantOutput(t, oldest, text)

	prune(time.Now(), 2500)
	wantExpired(oldest)
	wantOutput(t, older, text)
	wantOutput(t, future, text)

	prune(time.Now().Add(8*day), maxTotal)
	wantExpired(future)
	if left := saved(); len(left) > 0 {
		t.Errorf("left %s", left[0].Path)
	}
}

func TestFetchedTextCountsAgainstTheCompressor(t *testing.T) {
	isolate(t)
	if err := Fetch(new(bytes.Buffer), save(t, "hello world\nnot fetched\n"), Selection{Lines: 1}); err != nil {
		t.Fatal(err)
	}
	want := meter.Counts{Recalls: 1, TokensAfter: 3, TokensRecalled: 3}
	rows := meter.Read(meter.Filter{Agent: "codex"}).Rows
	if len(rows) != 1 || rows[0].Counts != want || rows[0].Compressor != "build" {
		t.Errorf("got %+v, want %+v", rows, want)
	}
}

func feed(t *testing.T, s *Saver, text string) {
	if len(s.streams) == 0 {
		s.Stream()
	}
	if n, err := io.WriteString(s.streams[0], text); n != len(text) || err != nil {
		t.Errorf("Write = %d, %v", n, err)
	}
}

func TestOutputInUseAndOthersFilesAreNotPruned(t *testing.T) {
	isolate(t)
	var s Saver
	feed(t, &s, "running\n")
	id, _ := s.Save()
	foreign := filepath.Join(state.Dir(), savedDir, "readme")
	if err := os.WriteFile(foreign, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	setAge(t, id, 8*day)
	prune(time.Now(), 0)
	wantOutput(t, id, "running\n")
	s.Close(true)
	prune(time.Now(), 0)
	if left := saved(); len(left) != 1 || left[0].Path != foreign {
		t.Errorf("left %v, want only %s", left, foreign)
	}
}

func TestASecretAfterTheFirstCutIsMaskedAndNoted(t *testing.T) {
	isolate(t)
	var s Saver
	feed(t, &s, "start\n")
	id, _ := s.Save()
	if note := Note(id); note != "" {
		t.Errorf("with no secret, the note is %q", note)
	}
	feed(t, &s, "API_TOKEN=made")
	wantOutput(t, id, "start\nAPI_TOKEN")
	feed(t, &s, "up12345")
	s.Close(true)
	wantOutput(t, id, "start\nAPI_TOKEN=[masked]***")
	if !strings.Contains(Note(id), "masked") {
		t.Errorf("the note is %q", Note(id))
	}
}

func TestASecretThatStderrInterruptsIsMasked(t *testing.T) {
	for _, onDisk := range []bool{false, true} {
		isolate(t)
		var s Saver
		if onDisk {
			s.Save()
		}
		stdout, stderr := s.Stream(), s.Stream()
		fmt.Fprint(stdout, "API_TOKEN=made")
		fmt.Fprint(stderr, "warning\n")
		fmt.Fprint(stdout, "up12345 end\ntoken: ")
		fmt.Fprint(stderr, "last\n")
		id, _ := s.Save()
		s.Close(true)
		wantOutput(t, id, "API_TOKEN=[maswarning\nked]*** end\ntoken: last\n")
	}
}
