package uses

import (
	"cmp"
	"errors"
	"fmt"

	"deltadoc/internal/ingest/document"
)

// readState reads a stack export or a backend's checkpoint file. Of each resource it keeps the type and the
// URN alone, and its errors quote nothing, since state holds secrets.
func (u *Usage) readState(name string, data []byte) error {
	const wanted = "give the output of pulumi stack export, or the folder of a Pulumi program"
	file, err := document.Parse(name, data, u.limits)
	if fault, ok := errors.AsType[*document.Error](err); ok && !fault.Limit {
		return fmt.Errorf("line %d is not valid JSON; %s", max(fault.Line, 1), wanted)
	}
	if err != nil {
		return err
	}
	root := file.Root()
	deployment := cmp.Or(root.Get("deployment"), root.Get("checkpoint").Get("latest"))
	if !deployment.Is(document.Object) {
		return errors.New("it holds no deployment; " + wanted)
	}
	resources := deployment.Get("resources")
	if resources != nil && !resources.Is(document.Array) && !resources.Is(document.Null) {
		return fmt.Errorf("line %d: the resources are not a list", resources.Line)
	}
	for resource := range resources.Elements() {
		if err := u.addDeployed(name, resource); err != nil {
			return err
		}
	}
	for operation := range deployment.Get("pending_operations").Elements() {
		if err := u.addDeployed(name, cmp.Or(operation.Get("resource"), operation)); err != nil {
			return err
		}
	}
	return nil
}

func (u *Usage) addDeployed(name string, resource *document.Node) error {
	kind := resource.Str("type")
	if kind == "" {
		return fmt.Errorf("line %d: a resource has no type", resource.Line)
	}
	place := fmt.Sprintf("%s:%d", name, resource.Line)
	if urn := resource.Str("urn"); urn != "" {
		place = name + ": " + urn
	}
	u.deployed = append(u.deployed, token{kind, place})
	return nil
}
