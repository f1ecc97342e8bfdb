package rewrite

import (
	"slices"
	"strings"
)

// secretCommands print credentials. Each is written like the Words of a Row.
var secretCommands = []string{
	"env|printenv|vault|op|pass|gopass|bw|sops|doppler|infisical|secret-tool|keyring",
	"aws secretsmanager|sts|kms|configure|sso",
	"aws ssm get-parameter|get-parameters|get-parameters-by-path|get-parameter-history",
	"aws ecr|ecr-public|codeartifact|eks get-login-password|get-login|get-authorization-token|get-token",
	"aws iam create-access-key",
	"az keyvault",
	"az account get-access-token",
	"gcloud auth|secrets",
	"gh|glab auth token|git-credential",
	"gh|glab auth status -t|--show-token",
	"git credential|credential-store|credential-cache|credential-osxkeychain",
	"git config -l|--list|--get-regexp",
	"kubectl|oc config view",
	"kubectl|oc create token|secret",
	"oc whoami -t|--show-token",
	"helm get values|all|manifest",
	"docker|podman inspect",
	"docker compose config",
	"docker-compose config",
	"terraform|tofu output",
	"terraform|tofu state pull",
	"heroku config|config:get|auth:token",
	"npm token",
	"mise env",
	"direnv export|dump",
	"security find-generic-password|find-internet-password|dump-keychain",
	"gpg|age -d|--decrypt|--export-secret-keys",
	"openssl genrsa|genpkey|rsa|pkey|pkcs12",
}

// isSecret reports whether argv is known to print credentials.
func isSecret(argv []string) bool {
	name, args := programName(argv[0]), argv[1:]
	switch {
	case matchesAny(secretCommands, argv), ghFetchesToken(argv), name == "set" && len(args) == 0:
		return true
	case in("export declare typeset", name):
		return len(skipFlags(args, "")) == 0 || hasFlag(args, "-p")
	case in("ls tree stat test [ touch rm mv cp chmod source .", name):
		return false // these name a file without showing it
	}
	if _, args, ok := match("kubectl|oc get|describe", argv); ok && slices.ContainsFunc(args, isSecretResource) {
		return true
	}
	shows := isReader(name) || isWindowsReader(name) ||
		in("grep egrep fgrep rg ag diff jq yq cut sort base64 find fd fdfind", name) ||
		matchesAny([]string{"git show|diff|log|grep|blame|cat-file"}, argv)
	return shows && slices.ContainsFunc(args, isSecretFile)
}

func isSecretResource(arg string) bool {
	kinds, _, _ := strings.Cut(arg, "/")
	return among(kinds, ",", "secret") || among(kinds, ",", "secrets")
}

// isSecretFile reports whether arg names a file that holds credentials by
// convention, also as a glob, in REV:PATH or in --include=GLOB.
func isSecretFile(arg string) bool {
	if strings.HasPrefix(arg, "--exclude") || strings.Contains(arg, "!") {
		return false
	}
	arg = withSlashes(arg)
	name := strings.TrimRight(arg[strings.LastIndexAny(arg, "/:=")+1:], "*")
	extension := name[max(strings.LastIndexByte(name, '.'), 0):]
	switch {
	case in(".example .sample .template .dist .pub", extension), in("process.env import.meta.env", name):
		return false
	case in(".env .pem .key .p12 .pfx .tfvars .tfstate", extension), strings.HasPrefix(name, ".env."):
		return !strings.ContainsAny(name, `\| `) // a pattern, not a file
	case strings.Contains(arg, "/proc/") && name == "environ":
		return true
	}
	isPart := func(path string) bool { return strings.Contains(arg, path) }
	return in(secretNames, name) || slices.ContainsFunc(secretPaths, isPart)
}

const secretNames = ".envrc .netrc .npmrc .pypirc .pgpass .git-credentials .vault-token kubeconfig auth.json " +
	"id_rsa id_dsa id_ecdsa id_ed25519 credentials.json .credentials.json credentials.toml " +
	"secrets.yaml secrets.yml secrets.json"

var secretPaths = []string{
	".aws/credentials", ".kube/config", ".docker/config.json", "gh/hosts.yml", "/etc/shadow", "/run/secrets/",
}

// isSecretVariable reports whether a variable's name says that it holds a
// credential.
func isSecretVariable(name string) bool {
	for part := range strings.SplitSeq(strings.ToUpper(name), "_") {
		if in("TOKEN SECRET PASSWORD PASSWD PGPASSWORD APIKEY CREDENTIALS", part) {
			return true
		}
	}
	return strings.HasSuffix(name, "_KEY")
}
