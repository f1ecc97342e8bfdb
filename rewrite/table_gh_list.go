package rewrite

var ghRows = []Row{
	{Words: "gh api", Tool: "gh"},
	{Words: "gh pr view|list|status|checks", Tool: "gh", interactive: "-w --web"},
	{Words: "gh pr diff", Tool: "diff", interactive: "-w --web"},
	{Words: "gh issue|discussion view|list|status", Tool: "gh", interactive: "-w --web"},
	{Words: "gh run view|watch", Tool: "gh", interactive: "-w --web"},
	{Words: "gh run list", Tool: "gh"},
	{Words: "gh repo|release|workflow|label|cache list", Tool: "gh", interactive: "-w --web"},
	{Words: "gh release view", Tool: "gh", interactive: "-w --web"},
	{Words: "gh repo view --json", Tool: "gh"},
	{Words: "gh search code|commits|issues|prs|repos", Tool: "gh", interactive: "-w --web"},

	{Words: "jq|gojq|jaq", Tool: "json", follow: "--unbuffered"},
	{Words: "aws", Tool: "json", follow: "--follow", interactive: "--cli-auto-prompt"},
	// These talk to a person, or move files and report as they go.
	{Words: "aws configure|login|sso|help|s3"},
	{Words: "aws ssm start-session"},
	{Words: "aws ecs execute-command"},
	{Words: "aws ec2-instance-connect ssh|open-tunnel"},
	{Words: "aws logs start-live-tail", Tool: "json", follow: always},
}
