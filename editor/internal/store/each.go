package store

import (
	"cmp"

	"vie/formats"
)

// ReadEach decodes every pattern of a file in turn, such as the generations of a run.
func (f Folder) ReadEach(name string, o formats.Options, use func(formats.Pattern, formats.Report) error) error {
	found, _ := f.lookUp(name)
	name = cmp.Or(found, name)
	file, err := f.open(name)
	if err != nil {
		return cause(name, err)
	}
	defer func() { _ = file.Close() }()
	o.Name, o.MaxBytes, o.Tables = name, f.MaxBytes, f.TablesBeside(name, o.Memory)
	return formats.DecodeEach(f.context(), file, o, use)
}
