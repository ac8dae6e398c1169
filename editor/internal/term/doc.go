// Package term is a tcell screen that is safe and cheap on a slow link. It
// knows terminals and links, and must not know boards, panels or key bindings.
//
// Four goroutines share the work, so that none waits for the link on another's
// behalf:
//
//	UI       draws into a frame in memory, and leaves a copy for the painter
//	painter  sends what differs from the last frame, in writes sized to the link
//	reader   blocks on the terminal's input
//	decoder  turns that input into events, and into receipts for the painter
//
// From tcell come the devices, the terminal database, the key tables and the
// types. Its terminfo screen is not used: it interprets a terminfo program for
// every cursor move, sends cells that did not change, reads the environment of
// the process instead of the client's, and can hang on the way out. Every
// terminal that it supports speaks ECMA-48, which is written here directly.
package term
