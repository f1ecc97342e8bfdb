package rewrite

var opsRows = []Row{
	{Words: "docker ps|images", Tool: "docker-table"},
	{Words: "docker container|image|network|volume ls|list", Tool: "docker-table"},
	{Words: "docker compose ps|ls|images", Tool: "docker-table"},
	{Words: "docker-compose ps|ls|images", Tool: "docker-table"},
	{Words: "docker logs", Tool: "logs", follow: "-f --follow"},
	{Words: "docker compose|container logs", Tool: "logs", follow: "-f --follow"},
	{Words: "docker-compose logs", Tool: "logs", follow: "-f --follow"},
	{Words: "docker build", Tool: "docker-build"},
	{Words: "docker buildx|compose|image build", Tool: "docker-build"},
	{Words: "docker-compose build", Tool: "docker-build"},
	{Words: "docker pull|push", Tool: "docker-progress"},
	{Words: "docker compose pull|down|start|stop", Tool: "docker-progress"},
	{Words: "docker-compose pull|down|start|stop", Tool: "docker-progress"},
	{Words: "docker compose up", Tool: "docker-progress", follow: always},
	{Words: "docker-compose up", Tool: "docker-progress", follow: always},
	{Words: "docker compose up -d|--detach|--wait", Tool: "docker-progress"},
	{Words: "docker-compose up -d|--detach|--wait", Tool: "docker-progress"},

	{Words: "kubectl get|events", Tool: "kubectl-get", follow: "-w --watch --watch-only"},
	{Words: "kubectl describe", Tool: "kubectl-describe"},
	{Words: "kubectl logs", Tool: "logs", follow: "-f --follow"},

	{Words: "terraform|tofu init|plan|validate", Tool: "terraform"},
	{Words: "terraform|tofu apply|destroy", Tool: "terraform", interactive: always},
	{Words: "terraform|tofu apply|destroy -auto-approve|--auto-approve", Tool: "terraform"},

	{Words: "journalctl", Tool: "logs", follow: "-f --follow"},
	{Words: "ps", Tool: "ps"},
	{Words: "df", Tool: "df"},
	{Words: "du", Tool: "du"},
	{Words: "curl", Tool: "curl", follow: "-N --no-buffer"},
	{Words: "wget", Tool: "wget"},
}
