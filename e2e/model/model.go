//go:build e2e

// Package model is a scripted language model on loopback. It answers each
// request of an agent's main loop with the script's next tool call, then with
// the text "done", and keeps what the agent showed it. Each wire format is one
// file that implements API.
package model

import (
	"compress/gzip"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"

	"github.com/rtk/rtk/internal/tokens"
)

// Call is a tool call that the model makes.
type Call struct {
	Command string         // a line for the agent's shell tool
	Tool    string         // another tool to call instead, with Input alone
	Input   map[string]any // further arguments
	Script  string         // in Codex's code mode, the JavaScript to send instead
}

// Result is what the model was shown for a call.
type Result struct {
	Call    Call
	Text    string
	IsError bool // only where the API has such a flag
}

// Step chooses a call from the results so far.
type Step func(earlier []Result) Call

// Do is the step that makes call.
func Do(call Call) Step { return func([]Result) Call { return call } }

// Shell is one step for each command line.
func Shell(commands ...string) []Step {
	var steps []Step
	for _, command := range commands {
		steps = append(steps, Do(Call{Command: command}))
	}
	return steps
}

// Request is one request, as far as every API has it in common.
type Request struct {
	Path    string
	Body    []byte
	Main    bool              // from the agent's main loop, not a side request such as a title
	Texts   []string          // all that the model reads: prompts, history, tool schemas
	Results map[string]Result // by call ID
	Tokens  int64             // the o200k count of Texts, reported as input usage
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

// Server plays one script.
type Server struct {
	URL string // with no path

	api    API
	steps  []Step
	server *httptest.Server
	mu     sync.Mutex
	calls  []Call
	record Record
}

// Record is all that a server saw.
type Record struct {
	Requests []Request
	Results  []Result // one for each step that was answered, in order
	Errors   []error  // requests that could not be read
}

// Start serves steps until Close.
func Start(api API, steps []Step) *Server {
	s := &Server{api: api, steps: steps}
	s.server = httptest.NewServer(http.HandlerFunc(s.serve))
	s.URL = s.server.URL
	return s
}

// Close stops the server and returns what it saw.
func (s *Server) Close() Record {
	s.server.Close()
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
		if body, err = gzip.NewReader(body); err != nil {
			return request, err
		}
	default:
		return request, fmt.Errorf("cannot decode %s", encoding)
	}
	request = Request{Path: r.URL.Path, Results: map[string]Result{}}
	if request.Body, err = io.ReadAll(body); err != nil {
		return request, err
	}
	if err = s.api.Parse(&request); err != nil {
		return request, err
	}
	for _, text := range request.Texts {
		request.Tokens += count(text)
	}
	return request, nil
}

// answer moves on only when the last call has its result, so a request that
// is sent again gets the same call again.
func (s *Server) answer(request Request) Reply {
	reply := Reply{ID: fmt.Sprint("text_", len(s.record.Requests)), Text: "done", InputTokens: request.Tokens, OutputTokens: 1}
	if !request.Main {
		return reply
	}
	next := len(s.record.Results)
	if result, ok := request.Results[s.callID(next)]; ok && next < len(s.calls) {
		result.Call = s.calls[next]
		s.record.Results = append(s.record.Results, result)
		next++
	}
	if next == len(s.steps) {
		return reply
	}
	if next == len(s.calls) {
		s.calls = append(s.calls, s.steps[next](slices.Clone(s.record.Results)))
	}
	call := s.calls[next]
	reply.ID, reply.Call, reply.Text = s.callID(next), &call, ""
	reply.OutputTokens = tokens.Count(call.Command + call.Script)
	return reply
}

// callID differs between servers, as a real model's does between sessions.
func (s *Server) callID(step int) string {
	_, port, _ := net.SplitHostPort(s.server.Listener.Addr().String())
	return fmt.Sprintf("call_%s_%d", port, step)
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
