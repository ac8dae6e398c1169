package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// avo knows only x86. So the NEON kernels are built from the same circuits as the others,
// in x86's vectors of 16 bytes, and avo gives them their registers. Each instruction that
// they use has a twin on arm64, and this file puts the twin in its place.

// spare is a vector register that avo has no need of. arm64 computes only in registers, so
// an operand in memory is loaded into it first.
const spare = "31"

// rewriteForARM replaces the x86 assembly in a file.
func rewriteForARM(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if strings.Contains(string(text), "X"+spare) {
		return fmt.Errorf("%s uses the spare register", path)
	}
	var out strings.Builder
	for line := range strings.Lines(string(text)) {
		switch {
		case strings.HasPrefix(line, "// Requires:"):
		case strings.HasPrefix(line, "\t"):
			words := strings.Fields(strings.ReplaceAll(renameRegisters(line), ",", ""))
			for _, twin := range twinsOf(words[0], words[1:]) {
				out.WriteString("\t" + twin + "\n")
			}
		default:
			out.WriteString(line)
		}
	}
	return os.WriteFile(path, []byte(out.String()), 0o644)
}

// x86 has names for its first eight registers, where arm64 has numbers.
var (
	named     = []string{"AX", "CX", "DX", "BX", "SP", "BP", "SI", "DI"}
	namedWord = regexp.MustCompile(`\b(` + strings.Join(named, "|") + `)\b`)
)

func renameRegisters(line string) string {
	return namedWord.ReplaceAllStringFunc(line, func(name string) string { return fmt.Sprint("R", slices.Index(named, name)) })
}

// sameOperands are the twins that take their operands just as x86 does.
var sameOperands = map[string]string{
	"MOVQ": "MOVD", "MOVL": "MOVWU", "ADDQ": "ADD", "SUBQ": "SUBS", "SHLQ": "LSL", "TESTL": "TSTW",
	"JMP": "B", "JE": "BEQ", "JZ": "BEQ", "JNZ": "BNE", "JG": "BGT", "RET": "RET",
}

// twinsOf returns the arm64 instructions that do what one of x86 does.
func twinsOf(name string, operands []string) []string {
	if twin, known := sameOperands[name]; known {
		return []string{strings.TrimSpace(twin + " " + strings.Join(operands, ", "))}
	}
	switch name {
	case "VZEROUPPER":
		return nil
	case "DECQ", "DECL":
		return []string{"SUBS $1, " + operands[0]}
	case "CMPQ":
		return []string{"CMP " + operands[1] + ", " + operands[0]}
	case "VMOVDQU":
		return []string{moveTwin(operands[0], operands[1])}
	case "VPSLLQ":
		return []string{fmt.Sprintf("VSHL %s, V%s.D2, V%s.D2", operands[0], operands[1][1:], operands[2][1:])}
	case "VPSRLQ":
		return []string{fmt.Sprintf("VUSHR %s, V%s.D2, V%s.D2", operands[0], operands[1][1:], operands[2][1:])}
	case "VPTERNLOGQ":
		if operands[0] == fmt.Sprintf("$%#x", chooseTable) {
			return gateTwins(name, operands[1:])
		}
	case "VPAND", "VPOR", "VPXOR", "VPANDN":
		return gateTwins(name, operands)
	}
	panic(fmt.Sprint("arm64 has no twin for ", name, operands))
}

func inMemory(operand string) bool { return strings.HasSuffix(operand, ")") }

func moveTwin(from, to string) string {
	switch {
	case inMemory(from):
		return "FMOVQ " + from + ", F" + to[1:]
	case inMemory(to):
		return "FMOVQ F" + from[1:] + ", " + to
	}
	return fmt.Sprintf("VMOV V%s.B16, V%s.B16", from[1:], to[1:])
}

// gateTwins takes a gate's two inputs, of which the first may be in memory, and its output.
func gateTwins(name string, operands []string) (twins []string) {
	if inMemory(operands[0]) {
		twins, operands[0] = []string{moveTwin(operands[0], "X"+spare)}, "X"+spare
	}
	var y, x, out int
	for i, number := range []*int{&y, &x, &out} {
		*number, _ = strconv.Atoi(operands[i][1:])
	}
	switch name {
	case "VPANDN": // Go's assembler lacks BIC, so it is spelled out
		return append(twins, fmt.Sprintf("WORD $%#x // V%d = V%d &^ V%d", 0x4e601c00|x<<16|y<<5|out, out, y, x))
	case "VPTERNLOGQ":
		x, y = y, x
	}
	twin := map[string]string{"VPAND": "VAND", "VPOR": "VORR", "VPXOR": "VEOR", "VPTERNLOGQ": "VBIT"}[name]
	return append(twins, fmt.Sprintf("%s V%d.B16, V%d.B16, V%d.B16", twin, y, x, out))
}
