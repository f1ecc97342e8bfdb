// Package ops compresses the output of the tools for downloads, containers, clusters and the system.
package ops

import "github.com/rtk/rtk/compress/internal/engine"

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		{Name: "apt", Start: startApt, Sniff: isAptLine},
		{Name: "curl", Start: startCurl, Quotes: true, Sniff: isCurlMeterHead, EndsInData: engine.Always},
		{Name: "wget", Start: startWget, Quotes: true, Sniff: isWgetDots, EndsInData: engine.Always},
		{Name: "docker-build", Start: startBuildkit, Sniff: isBuildkitLine},
		{Name: "docker-progress", Start: startDockerProgress, Sniff: isDockerProgress},
		{Name: "docker-table", Start: startDockerTable, Machine: dockerMachine},
		{Name: "kubectl-get", Start: startKubectlGet, Machine: kubectlMachine},
		{Name: "kubectl-describe", Start: startKubectlDescribe},
		{Name: "logs", Start: engine.Stateless(cutRecurringLogs), Machine: logsMachine},
		{Name: "terraform", Start: startTerraform, Sniff: isTerraformLine},
		{Name: "ps", Start: startPs, Sniff: isLongPsRow, AnyOrder: true},
		{Name: "sockets", Start: startSockets, Sniff: isSocketsHeader},
		{Name: "systemctl", Start: startSystemctl, Sniff: isUnitsHeader},
		{Name: "df", Start: engine.Records(takeDfRow)},
		{Name: "du", Start: engine.Records(takeDuRows), AnyOrder: true},
	}
}
