//go:build ignore

// Oracle answers as the publisher and the registry do, for package mutants. It imports their internal
// packages, so build it inside a copy of their module.
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/modelcontextprotocol/registry/internal/validators"
	apiv0 "github.com/modelcontextprotocol/registry/pkg/api/v0"
)

func main() {
	types := huma.NewModelValidator()
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if err := publish(types, lines.Bytes()); err != nil {
			fmt.Printf("%q\n", err)
		} else {
			fmt.Println("ok")
		}
	}
}

func publish(types *huma.ModelValidator, document []byte) error {
	var server apiv0.ServerJSON
	if err := json.Unmarshal(document, &server); err != nil {
		return err
	}
	sent, _ := json.Marshal(server)
	var received any
	_ = json.Unmarshal(sent, &received)
	if errs := types.Validate(reflect.TypeOf(server), received); len(errs) > 0 {
		return errs[0]
	}
	if err := validators.ValidateSubmission(&server, validators.ValidationSchemaVersionAndSemantic).FirstError(); err != nil {
		return err
	}
	// With the context cancelled, the check of a package ends where it would first use the network.
	offline, cancel := context.WithCancel(context.Background())
	cancel()
	for _, pkg := range server.Packages {
		if err := validators.ValidatePackage(offline, pkg, server.Name); err != nil && !strings.Contains(err.Error(), "context canceled") {
			return err
		}
	}
	return nil
}
