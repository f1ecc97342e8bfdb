package stack

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
)

// javaLibraries lists the packages of the platform and of common frameworks. A
// Java frame has no path, so any other package counts as the project's own.
var javaLibraries = [...]string{
	"java.", "javax.", "jdk.", "sun.", "com.sun.", "jakarta.", "kotlin.", "kotlinx.", "scala.", "groovy.",
	"org.junit.", "junit.", "org.opentest4j.", "org.testng.", "org.assertj.", "org.hamcrest.", "org.mockito.",
	"net.bytebuddy.", "org.apache.maven.", "org.codehaus.", "org.eclipse.aether.", "org.gradle.", "worker.org.gradle.",
	"org.springframework.", "org.hibernate.", "org.apache.catalina.", "org.apache.coyote.", "org.apache.tomcat.",
	"org.eclipse.jetty.", "io.undertow.", "io.netty.", "io.grpc.", "reactor.", "com.fasterxml.", "com.zaxxer.hikari.",
	"com.google.common.", "com.google.inject.",
}

// javaFrameLibrary reads what follows "at " in a Java trace, such as
// "java.base/java.util.List.of(List.java:9)", and names the frame's library.
func javaFrameLibrary(site string) (library string, ok bool) {
	method, rest, _ := strings.Cut(site, "(")
	_, jar, closed := strings.Cut(rest, ")")
	isMethod := strings.Contains(method, ".") && !strings.Contains(method, " ")
	if !closed || !isMethod || jar != "" && !scan.HasAnyPrefix(jar, " ~[", " [") {
		return "", false
	}
	// The class loader and the module end in a slash; a lambda's address starts with one.
	method, _, _ = strings.Cut(method, "$")
	method = scan.AfterLast(method, '/')
	for _, prefix := range javaLibraries {
		if strings.HasPrefix(method, prefix) {
			return prefix[:len(prefix)-1], true
		}
	}
	return "", true
}
