package sqlite

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

type column struct {
	index    int   // in a record
	rowid    bool  // an INTEGER PRIMARY KEY, for which the record holds NULL
	fallback value // the default, for rows written before ALTER TABLE added the column
}

// parseColumns reads a CREATE TABLE statement. The keys are in lower case.
func parseColumns(sql string) (map[string]column, error) {
	words := tokens(sql)
	group := slices.IndexFunc(words, isGroup)
	switch {
	case find(words, "VIRTUAL") == 1 || find(words, "WITHOUT") > 0:
		return nil, errors.New("virtual and WITHOUT ROWID tables cannot be read")
	case group < 0:
		return nil, corrupt("a table with no columns")
	}
	columns, isInteger, stored := map[string]column{}, map[string]bool{}, 0
	for _, def := range items(words[group]) {
		key := find(def, "PRIMARY")
		if isConstraint(def[0]) {
			if key >= 0 && key+2 < len(def) {
				if parts := items(def[key+2]); len(parts) == 1 {
					if name := strings.ToLower(unquote(parts[0][0])); isInteger[name] {
						columns[name] = column{rowid: true}
					}
				}
			}
			continue
		}
		if find(def, "AS") > 0 && find(def, "STORED") < 0 {
			continue // computed when read, so in no record
		}
		name := strings.ToLower(unquote(def[0]))
		isInteger[name] = len(def) > 1 && strings.EqualFold(unquote(def[1]), "INTEGER") && (len(def) == 2 || !isGroup(def[2]))
		columns[name] = column{index: stored, rowid: isInteger[name] && key > 0 && find(def, "DESC") < 0, fallback: defaultOf(def)}
		stored++
	}
	return columns, nil
}

func isConstraint(word string) bool {
	return find([]string{"CONSTRAINT", "PRIMARY", "UNIQUE", "CHECK", "FOREIGN"}, word) >= 0
}

func isGroup(token string) bool { return token[0] == '(' }

func find(words []string, keyword string) int {
	return slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, keyword) })
}

// defaultOf returns a column's default, if that is a number, a string or a boolean.
func defaultOf(def []string) value {
	i := find(def, "DEFAULT")
	if i < 0 || i+1 == len(def) {
		return value{}
	}
	word := def[i+1]
	if isGroup(word) {
		word = strings.Trim(word, "() ")
	}
	if n, err := strconv.ParseInt(word, 10, 64); err == nil {
		return value{kind: integer, integer: n}
	}
	if f, err := strconv.ParseFloat(word, 64); err == nil {
		return value{kind: float, float: f}
	}
	if n := find([]string{"FALSE", "TRUE"}, word); n >= 0 {
		return value{kind: integer, integer: int64(n)}
	}
	if s := unquote(word); s != word {
		return value{kind: text, text: []byte(s), length: int64(len(s))}
	}
	return value{}
}

// items splits a group at its commas. No item is empty.
func items(group string) (list [][]string) {
	for words := tokens(strings.TrimSuffix(group[1:], ")")); len(words) > 0; {
		end := slices.Index(words, ",")
		if end < 0 {
			return append(list, words)
		}
		if end > 0 {
			list = append(list, words[:end])
		}
		words = words[end+1:]
	}
	return list
}

// tokens splits SQL into words, commas, quoted texts and whole groups in
// parentheses, and drops comments.
func tokens(sql string) (words []string) {
	for at, start, depth := 0, 0, 0; at < len(sql); {
		n, blank := nextToken(sql[at:])
		if depth == 0 {
			start = at
		}
		if sql[at] == '(' {
			depth++
		} else if sql[at] == ')' && depth > 0 {
			depth--
		}
		if at += n; depth == 0 && !blank {
			words = append(words, sql[start:at])
		}
	}
	return words
}

func nextToken(s string) (n int, blank bool) {
	through := func(from int, end string) int {
		if i := strings.Index(s[from:], end); i >= 0 {
			return from + i + len(end)
		}
		return len(s)
	}
	switch c := s[0]; {
	case c <= ' ':
		return 1, true
	case strings.HasPrefix(s, "--"):
		return through(2, "\n"), true
	case strings.HasPrefix(s, "/*"):
		return through(2, "*/"), true
	case c == '[':
		return through(1, "]"), false
	case c == '\'' || c == '"' || c == '`':
		for n < len(s) && s[n] == c { // a doubled quote stands for itself
			n = through(n+1, s[:1])
		}
		return n, false
	case c == '(' || c == ')' || c == ',':
		return 1, false
	}
	for n = 1; n < len(s) && s[n] > ' ' && !strings.ContainsRune("(),'\"`[/", rune(s[n])) && !strings.HasPrefix(s[n:], "--"); {
		n++
	}
	return n, false
}

func unquote(word string) string {
	if len(word) < 2 || !strings.ContainsRune("'\"`[", rune(word[0])) {
		return word
	}
	if word[0] == '[' {
		return word[1 : len(word)-1]
	}
	return strings.ReplaceAll(word[1:len(word)-1], word[:1]+word[:1], word[:1])
}
