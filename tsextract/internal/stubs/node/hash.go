package node

import (
	"crypto"
	"crypto/hmac"
	_ "crypto/md5" // each registers its algorithm
	_ "crypto/sha1"
	_ "crypto/sha256"
	_ "crypto/sha512"
	"hash"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja_nodejs/buffer"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

var algorithms = map[string]crypto.Hash{"md5": crypto.MD5, "sha1": crypto.SHA1, "sha256": crypto.SHA256, "sha384": crypto.SHA384, "sha512": crypto.SHA512}

const hashPath = "node:crypto.Hash()"

// createHash is createHmac too, when it is given a key.
func (p *Process) createHash(isKeyed bool) sandbox.Native {
	return func(call goja.FunctionCall) goja.Value {
		algorithm, isKnown := algorithms[call.Argument(0).String()]
		if !isKeyed && isKnown {
			return p.newHash(algorithm.New())
		}
		if key, isText := p.knownText(call.Argument(1)); isKnown && isText {
			return p.newHash(hmac.New(algorithm.New, []byte(key)))
		}
		return p.Unknown(hashPath)
	}
}

// newHash gives an unknown digest of anything but known texts.
func (p *Process) newHash(state hash.Hash) goja.Value {
	isKnown := true
	return p.StandIn(hashPath, sandbox.Members{
		"update": func(call goja.FunctionCall) goja.Value {
			data, isText := p.knownText(call.Argument(0))
			isKnown = isKnown && isText && (len(call.Arguments) == 1 || strings.Replace(call.Argument(1).String(), "-", "", 1) == "utf8")
			state.Write([]byte(data))
			return call.This
		},
		"digest": func(call goja.FunctionCall) goja.Value {
			if !isKnown {
				return p.Unknown(hashPath + ".digest()")
			}
			digest := buffer.WrapBytes(p.VM, state.Sum(nil))
			if encode, ok := goja.AssertFunction(digest.Get("toString")); ok && len(call.Arguments) > 0 {
				return p.Must(encode(digest, call.Argument(0)))
			}
			return digest
		},
	})
}

func (p *Process) knownText(value goja.Value) (text string, isKnown bool) {
	if !goja.IsString(value) {
		return "", false
	}
	return value.String(), !p.HasUnknownText(value.String())
}
