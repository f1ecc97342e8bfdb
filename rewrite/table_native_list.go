package rewrite

var nativeRows = []Row{
	{Words: "mvn|mvnw", Tool: "mvn"},
	{Words: "mvn|mvnw spring-boot:run|quarkus:dev|jetty:run|exec:java", Tool: "mvn", follow: always},
	{Words: "mvn|mvnw archetype:generate|release:prepare", Tool: "mvn", interactive: always},
	{Words: "gradle|gradlew", Tool: "gradle", follow: "-t --continuous"},
	{Words: "gradle|gradlew run|bootRun|quarkusDev", Tool: "gradle", follow: always},
	{Words: "gradle|gradlew init", Tool: "gradle", interactive: always},
	{Words: "javac", Tool: "javac"},
	{Words: "cc|c++|gcc|g++|clang|clang++", Tool: "cc"},
	{Words: "make|gmake", Tool: "make"},
	{Words: "make|gmake run|" + serverScripts, Tool: "make", follow: always},
	{Words: "make|gmake config|menuconfig|nconfig|oldconfig|shell", Tool: "make", interactive: always},
	{Words: "cmake|ninja", Tool: "cmake"},
	{Words: "cmake -E"},
	{Words: "ninja -t"},
	{Words: "ctest", Tool: "ctest"},
}
