package check

import (
	"slices"
	"strings"

	"pigc/compiler/ast"
	"pigc/compiler/function"
	"pigc/compiler/plan"
	"pigc/compiler/storage"
	"pigc/compiler/survey"
	"pigc/compiler/types"
)

// javaFile gives a file a loader or storer in Java, or reports that there is none of that name.
func (c *checker) javaFile(file *plan.File, path ast.String, using, spec *ast.FuncSpec, role function.Role) *plan.File {
	format := c.javaFormat(file, using, spec, role)
	if format == nil {
		return nil
	}
	if role == function.Stores {
		file.Spec = storage.JavaStorer(format.Class)
		return file
	}
	found, err := c.javaMetadata(format, file, path)
	if err != nil {
		c.errorf(path, "%s cannot find the schema of %s: %s", file.Using, c.source.Source(path.Span), err).Notef("compile the script on a machine that can read the data")
		return nil
	}
	file.Spec = storage.JavaLoader(format.Class, found.Text)
	file.Schema, file.PartitionKeys = found.Schema, found.PartitionKeys
	c.useCaster(file, format)
	return file
}

// javaPort gives the INPUT or the OUTPUT of a STREAM a class in Java. It reports whether that could be done.
func (c *checker) javaPort(file *plan.File, using *ast.FuncSpec, role function.Role) bool {
	format := c.javaFormat(file, using, using, role)
	switch {
	case format == nil:
		return false
	case role == function.Stores:
		file.Spec = storage.JavaSerializer(format.Class, c.statement.String())
	default:
		file.Spec = storage.JavaDeserializer(format.Class)
		c.useCaster(file, format)
	}
	return true
}

// javaFormat finds a class and asks it about itself. It returns nil if either fails, or the class is unknown.
func (c *checker) javaFormat(file *plan.File, using, spec *ast.FuncSpec, role function.Role) *function.JavaFormat {
	class := c.storageClass(using.Name, spec, role, file)
	if class == "" || file.Row.Vague() {
		return nil
	}
	format, err := c.catalog.BindStorage(function.JavaStorage{
		Class: class, Constructor: values(spec.Args), Role: role, Row: file.Row, Streams: file.Purpose == plan.Streamed,
		Imports: c.reference(class, nil).JavaImports(), Properties: c.properties.Values,
	})
	if err != nil {
		c.errorf(using, "cannot use %s as %s: %s", class, role, err)
		return nil
	}
	file.Using = class
	return format
}

func (c *checker) useCaster(load *plan.File, format *function.JavaFormat) {
	if format.Caster == nil {
		return
	}
	load.Caster = &plan.Call{Name: format.Class.Name + "'s caster", Form: format.Caster, Result: types.Any, Statement: c.statement}
	if load.Schema == nil && !load.Row.Open { // so that the AS becomes casts, which the caster then makes
		load.Schema = untypedLike(load.Row)
	}
}

func untypedLike(row *types.Type) *types.Type {
	fields := slices.Clone(row.Fields)
	for i := range fields {
		fields[i].Type = types.Bytearray
	}
	return types.Tuple(fields...)
}

// javaMetadata asks a loader about its location. Of rows that the script has yet to store, it expects the schema that they were stored with.
func (c *checker) javaMetadata(format *function.JavaFormat, load *plan.File, path ast.String) (found function.JavaMetadata, err error) {
	if !format.HasMetadata {
		return found, nil
	}
	location, directory, err := c.catalog.Paths().ForHadoop(path.Value)
	if err != nil {
		return found, err
	}
	found, err = format.Inspect(location, directory)
	stores, onlyThese := c.storesReadBy(path, load)
	if found.Schema != nil || !onlyThese {
		return found, err
	}
	if row := stores[0].file.Row; !format.IsText && stores[0].file.Family == format.Class.Name && !row.Open {
		found.Schema, found.Text = shortened(row, withoutPrefix), c.catalog.SchemaText(row)
	}
	return found, nil
}

// storageClass returns the class that a name after USING stands for, or "" if there is none or it is unknown.
func (c *checker) storageClass(at ast.Node, spec *ast.FuncSpec, role function.Role, file *plan.File) string {
	name, known := spec.Name.Text, storage.Names()
	if file.Purpose == plan.Streamed {
		known = []string{"PigStreaming"}
	}
	ref := c.reference(name, known)
	ref.Kind = map[function.Role]string{function.Loads: survey.Loader, function.Stores: survey.Storer}[role]
	namespace, _, qualified := strings.Cut(name, ".")
	if c.lacking[namespace] {
		return ""
	}
	class, err := c.catalog.FindClass(c.site(at), ref)
	switch {
	case err != nil:
		c.catalog.NoteCall(c.site(at), survey.Call{Class: class, Role: role, Constructor: values(spec.Args), Args: []types.Field{{Type: file.Row}}})
		return ""
	case class != "":
	case qualified && !c.namespaces[namespace] || ref.ComesWithPig():
		c.lacksClass(at, name, known)
	default:
		doubt(c.unknownName(at, ref.Kind, name, known), c.vague.functions && !qualified)
	}
	return class
}
