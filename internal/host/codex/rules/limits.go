package rules

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// The limits of a rules file. A value's size is the count of its items and bytes.
const (
	maxSteps     = 1_000_000 // and one for each byte of the file
	maxValueSize = 10_000
	maxFactor    = 1000 // the size, or the number, on either side of *
	maxCallDepth = 50
)

// The names of the checks have a space, so that a file cannot redefine them.
const valueCheck, factorCheck = "value check", "factor check"

// addSizeChecks passes each value that is computed with, or stored, through checkSize.
// A limit on steps is not enough: one step, such as [0] * 999999999, can fill the memory.
func addSizeChecks(file *syntax.File) (err error) {
	var pending []func() // done after the walk, which would otherwise check the checks
	check := func(name string, operands ...*syntax.Expr) {
		for _, operand := range operands {
			pending = append(pending, func() { *operand = checked(name, *operand) })
		}
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.BinaryExpr:
			if n.Op == syntax.STAR {
				check(factorCheck, &n.X, &n.Y)
			} else if n.Op != syntax.EQ { // which names an argument
				check(valueCheck, &n.X, &n.Y)
			}
		case *syntax.CallExpr:
			if name, ok := n.Fn.(*syntax.Ident); ok && name.Name == "prefix_rule" {
				break // a saved rule may hold a long script
			}
			check(valueCheck, &n.Fn)
			for i := range n.Args {
				check(valueCheck, argumentValue(&n.Args[i]))
			}
		case *syntax.AssignStmt:
			if n.Op == syntax.STAR_EQ {
				err = fmt.Errorf("%s: rtk does not evaluate *=", n.OpPos)
			}
			check(valueCheck, &n.RHS)
		case *syntax.Comprehension:
			check(valueCheck, argumentValue(&n.Body))
		case *syntax.ForStmt:
			check(valueCheck, &n.X)
		case *syntax.DotExpr:
			check(valueCheck, &n.X)
		case *syntax.IndexExpr:
			check(valueCheck, &n.Y)
		case *syntax.DictEntry:
			check(valueCheck, &n.Key)
		}
		return true
	})
	for _, add := range pending {
		add()
	}
	return err
}

// argumentValue returns the x of name=x, *x or key: x, and otherwise the whole.
func argumentValue(argument *syntax.Expr) *syntax.Expr {
	switch e := (*argument).(type) {
	case *syntax.BinaryExpr:
		if e.Op == syntax.EQ {
			return &e.Y
		}
	case *syntax.UnaryExpr:
		return &e.X
	case *syntax.DictEntry:
		return &e.Value
	}
	return argument
}

func checked(check string, value syntax.Expr) syntax.Expr {
	at := syntax.Start(value)
	return &syntax.CallExpr{Fn: &syntax.Ident{Name: check, NamePos: at}, Lparen: at, Args: []syntax.Expr{value}}
}

// checkSize returns its argument, and counts the argument's size as steps.
func checkSize(t *starlark.Thread, check *starlark.Builtin, args starlark.Tuple, _ keywords) (starlark.Value, error) {
	limit, size := maxValueSize, sizeOf(args[0], maxValueSize)
	if check.Name() == factorCheck {
		number, _ := starlark.AsInt32(args[0]) // Starlark itself refuses to repeat by a larger one
		limit, size = maxFactor, max(size-1, number)
	}
	t.Steps += uint64(size)
	switch {
	case size > limit:
		return nil, fmt.Errorf("a value is too large: the limit here is %d", limit)
	case t.CallStackDepth() > maxCallDepth:
		return nil, errors.New("calls are nested too deeply")
	}
	return args[0], nil
}

// sizeOf stops counting once it is over limit, so it ends on a list that holds itself.
func sizeOf(value starlark.Value, limit int) int {
	size := 1
	switch v := value.(type) {
	case starlark.Int:
		size += v.BigInt().BitLen() / 8
	case starlark.String, starlark.Bytes:
		size += starlark.Len(v)
	case *starlark.Dict:
		for _, item := range v.Items() {
			if size <= limit {
				size += sizeOf(item, limit-size)
			}
		}
	case starlark.Iterable:
		for item := range starlark.Elements(v) {
			if size > limit {
				break
			}
			size += sizeOf(item, limit-size)
		}
	}
	return size
}
