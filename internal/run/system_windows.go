package run

import (
	"os"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
	"golang.org/x/term"
)

// relayed are Go's names for a console's events: Ctrl-C or Ctrl-Break, and its closing.
var relayed = []syscall.Signal{syscall.SIGINT, syscall.SIGTERM}

// A forwarder has nothing to do, since a console sends its events to the command too.
type forwarder struct{}

func (forwarder) open(bool)                     {}
func (forwarder) note(syscall.Signal, *process) {}
func (forwarder) close()                        {}

// exitBy ends rtk as Windows ends a program that does not handle a console's event.
func exitBy(syscall.Signal) { os.Exit(int(windows.STATUS_CONTROL_C_EXIT)) }

// ShortOfDescriptors is false, since a process may have millions of handles.
func ShortOfDescriptors() bool { return false }

// UnrelayedTimeout is false, since Windows has no signals for a timeout to choose from.
func UnrelayedTimeout() bool { return false }

// SetStdin takes f over as rtk's input.
func SetStdin(f *os.File) error {
	os.Stdin = f
	return nil
}

var compareObjectHandles = windows.NewLazySystemDLL("kernelbase.dll").NewProc("CompareObjectHandles")

func sameFile(a, b *os.File) bool {
	if isRegular(a) && isRegular(b) {
		infoA, errA := a.Stat()
		infoB, errB := b.Stat()
		return errA == nil && errB == nil && os.SameFile(infoA, infoB)
	}
	// To os.SameFile, all pipes are one.
	if compareObjectHandles.Find() != nil {
		return a.Fd() == b.Fd()
	}
	same, _, _ := compareObjectHandles.Call(a.Fd(), b.Fd())
	return uint32(same) != 0
}

// isDiscarded takes any device but a console for NUL.
func isDiscarded(f *os.File) bool {
	info, err := f.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0 && !term.IsTerminal(int(f.Fd()))
}

// ancestorRedirected cannot tell, since Windows does not list a process's open files.
func ancestorRedirected(bool) bool { return false }

// parentOf returns 0 for a process that has none, or is gone.
func parentOf(pid int) int { return int(processes()[pid].ParentProcessID) }

func nameOf(pid int) string {
	entry := processes()[pid]
	return windows.UTF16ToString(entry.ExeFile[:])
}

var processes = sync.OnceValue(func() map[int]windows.ProcessEntry32 {
	snapshot, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPPROCESS, 0)
	if err != nil {
		return nil
	}
	defer windows.CloseHandle(snapshot)
	all := map[int]windows.ProcessEntry32{}
	entry := windows.ProcessEntry32{Size: uint32(unsafe.Sizeof(windows.ProcessEntry32{}))}
	for err := windows.Process32First(snapshot, &entry); err == nil; err = windows.Process32Next(snapshot, &entry) {
		all[int(entry.ProcessID)] = entry
	}
	return all
})
