// Package ops compresses the output of the tools for downloads, containers, clusters and the system.
package compress

// opsFamTools lists the compressors, in the order in which they run.
func opsFamTools() []tool {
	return []tool{
		{name: "apt", start: stateless(foldApt), sniff: isAptLine},
		{name: "curl", start: startCurl, quotes: true, sniff: isCurlMeterHead},
		{name: "wget", start: startWget, quotes: true, sniff: isWgetDots},
		{name: "docker-build", start: startBuildkit, sniff: isBuildkitLine},
		{name: "docker-progress", start: startDockerProgress, sniff: isDockerProgress},
		{name: "docker-table", start: startDockerTable, machine: dockerMachine},
		{name: "kubectl-get", start: startKubectlGet, machine: kubectlMachine},
		{name: "kubectl-describe", start: startKubectlDescribe},
		{name: "logs", start: stateless(cutRecurringLogs), machine: logsMachine},
		{name: "terraform", start: startTerraform, sniff: isTerraformLine},
		{name: "ps", start: startPs, sniff: isLongPsRow},
		{name: "df", start: stateless(foldDf)},
		{name: "du", start: stateless(foldDu)},
	}
}
