package testcase

import (
	"encoding/xml"
	"fmt"
	"path/filepath"
	"strings"
	"time"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Time     string      `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Time    string        `xml:"time,attr"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit returns results in the XML that CI servers read. A case's directory is its class.
func JUnit(results []Result) ([]byte, error) {
	seconds := func(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()) }
	suite, total := junitSuite{Name: "pigc test", Tests: len(results)}, time.Duration(0)
	for _, result := range results {
		c := junitCase{
			Name: strings.TrimSuffix(filepath.Base(result.File), ".txtar"), Class: filepath.Dir(result.File),
			File: result.File, Time: seconds(result.Took),
		}
		if result.Fault != nil {
			first, _, _ := strings.Cut(result.Fault.Error(), "\n")
			c.Failure = &junitFailure{strings.TrimSuffix(first, ":"), result.Fault.Error()}
			suite.Failures++
		}
		suite.Cases, total = append(suite.Cases, c), total+result.Took
	}
	suite.Time = seconds(total)
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	return fmt.Appendf(nil, "%s%s\n", xml.Header, text), err
}
