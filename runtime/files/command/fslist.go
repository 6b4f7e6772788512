package command

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"time"
)

func (c *call) fsList(it item) error {
	entries, err := c.listed(it)
	if err != nil {
		return err
	}
	if c.has("C") {
		for _, entry := range entries {
			c.printf("%s\n", entry.name)
		}
		return nil
	}
	if it.isDirectory() && len(entries) > 0 && !c.has("d") && !c.has("R") {
		c.printf("Found %d items\n", len(entries))
	}
	owners := ownerNames{}
	rows := make([][3]string, len(entries))
	for i, entry := range entries {
		user, group := owners.of(entry.info)
		rows[i] = [3]string{user, group, c.size(entry.info.Size())}
	}
	width := columnWidths(rows)
	for i, entry := range entries {
		replicas := strconv.Itoa(entry.replicas())
		if entry.isDirectory() {
			replicas = "-"
		}
		c.printf("%s %3s %-*s %-*s %*s %s %s\n", modeText(entry.info.Mode()), replicas, width[0], rows[i][0], width[1], rows[i][1],
			max(width[2], 10), rows[i][2], entry.info.ModTime().Format("2006-01-02 15:04"), entry.name)
	}
	return nil
}

// clusterInfo is what HDFS tells of a file.
type clusterInfo interface {
	Owner() string
	OwnerGroup() string
	Replication() int
	BlockSize() int64
	AccessTime() time.Time
}

func (it item) replicas() int {
	if info, ok := it.info.(clusterInfo); ok {
		return info.Replication()
	}
	return 1
}

// listed returns the entries that -ls shows for an item, in order.
func (c *call) listed(it item) (entries []item, err error) {
	if c.has("d") || !it.isDirectory() {
		return []item{it}, nil
	}
	if c.has("R") {
		err = it.walk(func(entry item) error {
			if entry.path != it.path {
				entries = append(entries, entry)
			}
			return c.ctx.Err()
		})
		return entries, err
	}
	entries, err = it.contents()
	slices.SortStableFunc(entries, func(a, b item) int {
		var order int
		switch {
		case c.has("t"):
			order = b.info.ModTime().Compare(a.info.ModTime())
		case c.has("S"):
			order = cmp.Compare(b.info.Size(), a.info.Size())
		default:
			order = cmp.Compare(a.name, b.name)
		}
		if c.has("r") {
			return -order
		}
		return order
	})
	return entries, err
}

func modeText(mode fs.FileMode) string {
	text := []byte(mode.Perm().String())
	if mode.IsDir() {
		text[0] = 'd'
	}
	if mode&fs.ModeSticky != 0 {
		text[9] = "Tt"[mode&1]
	}
	return string(text)
}

func (c *call) fsDu(words []string) error {
	var rows [][3]string
	if c.has("v") {
		rows = append(rows, [3]string{"SIZE", "DISK_SPACE_CONSUMED_WITH_ALL_REPLICAS", "FULL_PATH_NAME"})
	}
	measure := func(c *call, it item) error {
		total, err := c.measure(it)
		if err == nil {
			rows = append(rows, [3]string{c.size(total.bytes), c.size(total.replicated), it.name})
		}
		return err
	}
	err := eachMatch(func(c *call, it item) error {
		if c.has("s") {
			return measure(c, it)
		}
		entries, err := it.contents()
		if err != nil {
			return err
		}
		return c.apply(entries, measure)
	})(c, words)
	width := columnWidths(rows)
	for _, row := range rows {
		c.printf("%-*s  %-*s  %s\n", width[0], row[0], width[1], row[1], row[2])
	}
	return err
}

func (c *call) fsCount(words []string) error {
	printRow := func(quotas [4]string, directories, files, size, name string) {
		if c.has("q") {
			c.printf("%12s %15s %15s %15s ", quotas[0], quotas[1], quotas[2], quotas[3])
		}
		c.printf("%12s %12s %18s %s\n", directories, files, size, name)
	}
	if c.has("v") {
		printRow([4]string{"QUOTA", "REM_QUOTA", "SPACE_QUOTA", "REM_SPACE_QUOTA"}, "DIR_COUNT", "FILE_COUNT", "CONTENT_SIZE", "PATHNAME")
	}
	return eachMatch(func(c *call, it item) error {
		total, err := c.measure(it)
		if err == nil {
			printRow([4]string{"none", "inf", "none", "inf"}, c.size(total.directories), c.size(total.files), c.size(total.bytes), it.name)
		}
		return err
	})(c, words)
}

type totals struct{ directories, files, bytes, replicated int64 }

func (c *call) measure(root item) (total totals, err error) {
	err = root.walk(func(it item) error {
		if it.isDirectory() {
			total.directories++
		} else {
			total.files++
			total.bytes += it.info.Size()
			total.replicated += it.info.Size() * int64(it.replicas())
		}
		return c.ctx.Err()
	})
	return total, err
}

// size spells a number in full, or under -h in Hadoop's way: 1023, 1 K, 1.5 K.
func (c *call) size(n int64) string {
	if !c.has("h") || n < 1024 {
		return strconv.FormatInt(n, 10)
	}
	unit, prefixes := int64(1024), "KMGTPE"
	for float64(n)/float64(unit) >= 1023.95 {
		unit, prefixes = unit*1024, prefixes[1:]
	}
	if n%unit == 0 {
		return fmt.Sprintf("%d %c", n/unit, prefixes[0])
	}
	tenths := int64(float64(n)/float64(unit)*10 + 0.5) // Java rounds halves up
	return fmt.Sprintf("%d.%d %c", tenths/10, tenths%10, prefixes[0])
}

func columnWidths(rows [][3]string) (widths [3]int) {
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], len(cell))
		}
	}
	return widths
}
