package jvm

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pigc/runtime/job/property"
)

func TestHCatalogTakesTheLaunchersJars(t *testing.T) {
	home := t.TempDir()
	wanted := []string{
		"lib/hive-metastore-3.jar", "lib/hive-exec-3.jar", "lib/jdo2-api-2.jar",
		"hcatalog/share/hcatalog/hive-hcatalog-core-3.jar", "hcatalog/share/hcatalog/hive-hcatalog-pig-adapter-3.jar",
	}
	for i := range wanted {
		wanted[i] = filepath.Join(home, wanted[i])
	}
	for _, jar := range append([]string{filepath.Join(home, "lib/guava-19.jar")}, wanted...) {
		if err := os.MkdirAll(filepath.Dir(jar), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(jar, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("HIVE_HOME", home)
	t.Setenv("HCAT_HOME", filepath.Join(home, "hcatalog"))
	if got, err := HCatalog(property.Values{}); got != nil || err != nil {
		t.Errorf("without the flag: got %q, %v", got, err)
	}
	for variable, conf := range map[string]string{"": filepath.Join(home, "conf"), "/etc/elsewhere": "/etc/elsewhere"} {
		t.Setenv("HIVE_CONF_DIR", variable)
		got, err := HCatalog(property.Values{property.UseHCatalog: "true"})
		if err != nil || !slices.Equal(got, slices.Concat(wanted, []string{conf})) {
			t.Errorf("HIVE_CONF_DIR=%s: got %q, %v", variable, got, err)
		}
	}
}

func TestHomeIsTheFirstUsualDirectoryThatExists(t *testing.T) {
	present := t.TempDir()
	absent := filepath.Join(present, "absent")
	t.Setenv("HCAT_HOME", "")
	if got, err := findHome("HCAT_HOME", absent, present); got != present || err != nil {
		t.Errorf("got %q, %v; want %s", got, err, present)
	}
	_, err := findHome("HCAT_HOME", absent)
	if err == nil || !strings.Contains(err.Error(), "HCAT_HOME is not set, and there is no "+absent) {
		t.Errorf("got the error %v", err)
	}
}
