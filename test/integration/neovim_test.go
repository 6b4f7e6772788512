//go:build integration

package integration

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

const (
	editedMacros = `-- Keeps the large sales.
DEFINE large(rows, least) RETURNS kept {
  $kept = FILTER $rows BY amount > $least;
};
`
	editedScript = `IMPORT 'lib/macros.pig';
sales = LOAD '$input' AS (shop:chararray, amount:int);
big = large(sales, 100);
byShop = GROUP big BY shop;
totals = FOREACH byShop GENERATE UPPER(group), SUM(big.amont);
STORE totals INTO '$output';
`
)

// TestNeovim edits a script in headless Neovim, which is set up with the manual's own lines.
func TestNeovim(t *testing.T) {
	f := newDirectory(t, "daily.pig", editedScript, "lib/macros.pig", editedMacros)
	manual, err := os.ReadFile("../../docs/editors.md")
	f.must(err)
	for _, code := range block.FindAllStringSubmatch(string(manual), -1) {
		if code[1] == "lua" {
			f.write("init.lua", code[3])
		}
	}
	session, err := filepath.Abs("testdata/neovim.lua")
	f.must(err)
	neovim, err := filepath.Abs("../../.cache/tools/nvim")
	f.must(err)
	home := t.TempDir()
	f = f.withPath(filepath.Dir(pigc)).with("HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home, "XDG_STATE_HOME="+home, "XDG_CACHE_HOME="+home)

	var seen struct{ Error, Group, Builtin, Fixed, Completed, Jumped string }
	f.must(json.Unmarshal([]byte(f.run(neovim, "--headless", "-u", "init.lua", "-i", "NONE", "-n", "-S", session, "daily.pig")), &seen))
	f.has(seen.Error, "5:56 there is no field amont", "did you mean amount?")
	f.equal(seen.Fixed, "totals = FOREACH byShop GENERATE UPPER(group), SUM(big.amount);")
	f.has(seen.Group, "byShop: {group: chararray,big: {(shop: chararray,amount: int)}}", "Combiner: yes")
	f.has(seen.Builtin, "UPPER(text: chararray) -> chararray", "Converts a string to upper case.")
	f.equal(seen.Completed, "cheap = FILTER sales BY amount")
	f.equal(seen.Jumped, "lib/macros.pig:2:8")
}
