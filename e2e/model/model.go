//go:build e2e

// Package model is a scripted language model on loopback. It answers each
// request of an agent's main loop with the script's next tool call, then with
// the text "done", and keeps what the agent showed it. Each wire format is one
// file that implements API.
package model

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"time"

	"github.com/rtk/rtk/internal/tokens"
)

// Call is a tool call that the model makes.
type Call struct {
	Command string         // a line for the agent's shell tool
	Tool    string         // another tool to call instead, with Input alone
	Input   map[string]any // further arguments
	Script  string         // in Codex's code mode, the JavaScript to send instead

	With     []Call // further calls in the same reply
	Subagent []Step // the script of the subagent that this call starts; see SubagentTask
}

// Result is what the model was shown for a call.
type Result struct {
	Call    Call
	Text    string
	IsError bool     // only where the API has such a flag
	With    []Result // for Call.With
}

// Step chooses a call from the results so far.
type Step func(earlier []Result) Call

// Run is the step that runs one command line.
func Run(command string) Step { return Do(Call{Command: command}) }

// Do is the step that makes call.
func Do(call Call) Step { return func([]Result) Call { return call } }

// Shell is one step for each command line.
func Shell(commands ...string) []Step {
	var steps []Step
	for _, command := range commands {
		steps = append(steps, Run(command))
	}
	return steps
}

// Request is one request, as far as every API has it in common.
type Request struct {
	Path       string
	Body       []byte
	Main       bool              // from the agent's main loop, not a side request such as a title
	Subagent   bool              // in a conversation that began with SubagentTask
	Compaction bool              // it asks for a summary of the conversation
	Texts      []string          // all that the model reads: prompts, history, tool schemas
	Results    map[string]Result // by call ID
	Tokens     int64             // the o200k count of Texts, reported as input usage
}

// Reply is the model's answer: a call, or else a text.
type Reply struct {
	ID                        string // of the reply and of its call
	Call                      *Call
	Text                      string
	InputTokens, OutputTokens int64
}

// API is a wire format.
type API interface {
	// Parse fills in Main, Texts and Results from Path and Body.
	Parse(*Request) error
	Write(http.ResponseWriter, *Request, Reply)
}

// errUnknownPath from Parse answers an agent's probe for other kinds of server with 404.
var errUnknownPath = errors.New("unknown path")

// Server plays one script.
type Server struct {
	URL string // with no path

	api      API
	server   *httptest.Server
	mu       sync.Mutex
	main     script
	subagent *script // while one runs
	record   Record
}

// Record is all that a server saw.
type Record struct {
	Requests  []Request
	Results   []Result   // one for each step that was answered, in order
	Subagents [][]Result // the same for each subagent
	Errors    []error    // requests that could not be read
}

// Start serves steps until Close.
func Start(api API, steps []Step) *Server {
	s := &Server{api: api}
	s.server = httptest.NewUnstartedServer(http.HandlerFunc(s.serve))
	// Call IDs differ between servers, as a real model's do between sessions.
	_, port, _ := net.SplitHostPort(s.server.Listener.Addr().String())
	s.main = script{id: "call_" + port, steps: steps}
	s.server.Start()
	s.URL = s.server.URL
	return s
}

// Close stops the server and returns what it saw.
func (s *Server) Close() Record {
	s.server.Close()
	s.record.Results = s.main.results
	return s.record
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		http.NotFound(w, r)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	request, err := s.read(r)
	if errors.Is(err, errUnknownPath) {
		http.NotFound(w, r)
		return
	}
	if err != nil {
		s.record.Errors = append(s.record.Errors, fmt.Errorf("%s: %w", r.URL.Path, err))
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	s.record.Requests = append(s.record.Requests, request)
	s.api.Write(w, &request, s.answer(request))
}

func (s *Server) read(r *http.Request) (request Request, err error) {
	body := r.Body
	switch encoding := r.Header.Get("Content-Encoding"); encoding {
	case "":
	case "gzip":
		body, err = gzip.NewReader(body)
		if err != nil {
			return request, err
		}
	default:
		return request, fmt.Errorf("cannot decode %s", encoding)
	}
	request = Request{Path: r.URL.Path, Results: map[string]Result{}}
	request.Body, err = io.ReadAll(body)
	if err != nil {
		return request, err
	}
	if err := s.api.Parse(&request); err != nil {
		return request, err
	}
	for _, text := range request.Texts {
		request.Tokens += count(text)
	}
	return request, nil
}

func (s *Server) answer(request Request) Reply {
	reply := Reply{Text: "done", InputTokens: request.Tokens, OutputTokens: 1}
	reply.ID = fmt.Sprint("text_", len(s.record.Requests))
	if request.Compaction {
		reply.Text = "<summary>The model ran some commands.</summary>"
	}
	playing := &s.main
	if request.Subagent {
		playing = s.subagent
	}
	if !request.Main || playing == nil {
		return reply
	}
	if !request.Subagent {
		s.awaitSubagent()
	}
	call, id := playing.advance(request.Results)
	if call == nil {
		if request.Subagent {
			s.record.Subagents = append(s.record.Subagents, playing.results)
			s.subagent = nil
		}
		return reply
	}
	if call.Subagent != nil {
		s.subagent = &script{id: id + "_sub", steps: call.Subagent}
	}
	reply.ID, reply.Call, reply.Text, reply.OutputTokens = id, call, "", call.outputTokens()
	return reply
}

// awaitSubagent holds the parent back, which might otherwise exit while a
// subagent still runs in the background.
func (s *Server) awaitSubagent() {
	for start := time.Now(); s.subagent != nil; {
		if time.Since(start) > time.Minute {
			s.record.Errors = append(s.record.Errors, errors.New("the subagent did not finish its script"))
			s.subagent = nil
		}
		s.mu.Unlock()
		time.Sleep(20 * time.Millisecond)
		s.mu.Lock()
	}
}

// counts spares counting the whole history again for each request.
var counts sync.Map

func count(text string) int64 {
	if n, ok := counts.Load(text); ok {
		return n.(int64)
	}
	n := tokens.Count(text)
	counts.Store(text, n)
	return n
}
