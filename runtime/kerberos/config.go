package kerberos

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/jcmturner/gokrb5/v8/config"
	"github.com/jcmturner/gokrb5/v8/iana/etypeID"

	"pigc/runtime/job/property"
)

// configPaths returns the names of the krb5.conf, with colons between them.
func configPaths(settings property.Values) string {
	return cmp.Or(settings.Get(property.Krb5Conf), os.Getenv("KRB5_CONFIG"), "/etc/krb5.conf")
}

// readConfig reads what a client needs of krb5.conf. The library's own reader knows no include,
// and refuses values that distributions ship.
func readConfig(paths string) (*config.Config, error) {
	p := profile{}
	var failures []error
	for _, path := range filepath.SplitList(paths) {
		failures = append(failures, p.read(path, 0))
	}
	if err := errors.Join(failures...); err != nil && (len(p) == 0 || len(failures) == 1) { // a list may name files that are absent
		return nil, Errorf("cannot read krb5.conf: %w; name it by KRB5_CONFIG or the property %s", err, property.Krb5Conf)
	}

	c := config.New()
	c.LibDefaults.DefaultRealm = p.first("libdefaults", "default_realm")
	c.LibDefaults.DNSLookupKDC = !slices.Contains([]string{"false", "no", "n", "off", "nil", "0"}, strings.ToLower(p.first("libdefaults", "dns_lookup_kdc")))
	if limit, err := strconv.Atoi(p.first("libdefaults", "udp_preference_limit")); err == nil {
		c.LibDefaults.UDPPreferenceLimit = max(limit, 1)
	}
	c.LibDefaults.DefaultTGSEnctypeIDs = ciphers
	for key, values := range p {
		switch {
		case key.section == "domain_realm":
			c.DomainRealm[strings.ToLower(key.name)] = values[0]
		case key.section == "realms" && key.name == "kdc":
			c.Realms = append(c.Realms, config.Realm{Realm: key.group, KDC: withPorts(values)})
		}
	}
	return c, nil
}

// ciphers are those that a KDC may choose from, the preferred one first.
var ciphers = []int32{
	etypeID.AES256_CTS_HMAC_SHA1_96, etypeID.AES128_CTS_HMAC_SHA1_96, etypeID.AES256_CTS_HMAC_SHA384_192, etypeID.AES128_CTS_HMAC_SHA256_128,
	etypeID.DES3_CBC_SHA1_KD, etypeID.RC4_HMAC,
}

func withPorts(hosts []string) (addresses []string) {
	for _, host := range hosts {
		if !strings.Contains(host, ":") || strings.HasSuffix(host, "]") {
			host += ":88"
		}
		addresses = append(addresses, host)
	}
	return addresses
}

// A profile is the values of a file in the format of krb5.conf, in their order.
type profile map[profileKey][]string

// A profileKey is the place of a value: [section] group = { name = value }.
type profileKey struct{ section, group, name string }

func (p profile) first(section, name string) string {
	return cmp.Or(p[profileKey{section, "", name}]...)
}

func (p profile) read(path string, depth int) error {
	const deepest = 10
	if depth > deepest {
		return fmt.Errorf("%s includes itself", path)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var section string
	var groups []string
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		directive, argument, _ := strings.Cut(strings.Replace(line, "\t", " ", 1), " ")
		name, value, _ := strings.Cut(line, "=")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		switch {
		case line == "" || line[0] == '#' || line[0] == ';':
		case directive == "include":
			err = p.read(strings.TrimSpace(argument), depth+1)
		case directive == "includedir":
			err = p.readDirectory(strings.TrimSpace(argument), depth+1)
		case line[0] == '[':
			section, groups = strings.Trim(line, "[]* "), nil
		case line[0] == '}':
			groups = groups[:max(len(groups)-1, 0)]
		case value == "" || value[0] == '{': // the brace may be on the next line
			if line != "{" {
				groups = append(groups, name)
			}
		default:
			key := profileKey{section, strings.Join(groups, " "), name}
			p[key] = append(p[key], strings.Trim(strings.Fields(value)[0], `"*`))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readDirectory leaves out the names that MIT's library does, such as an editor's backups.
func (p profile) readDirectory(directory string, depth int) error {
	entries, err := os.ReadDir(directory)
	if err != nil {
		return err
	}
	included := regexp.MustCompile(`^([\w-]+|[^.].*\.conf)$`)
	for _, entry := range entries {
		if entry.IsDir() || !included.MatchString(entry.Name()) {
			continue
		}
		if err := p.read(filepath.Join(directory, entry.Name()), depth); err != nil {
			return err
		}
	}
	return nil
}
