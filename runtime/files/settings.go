package files

import (
	"fmt"
	"os"
	"os/user"
	"strings"

	"pigc/runtime/job/property"
)

// HadoopUser returns the name that a job gives to a cluster.
func HadoopUser() string {
	name := os.Getenv("HADOOP_USER_NAME")
	if current, err := user.Current(); name == "" && err == nil {
		name = current.Username
	}
	return name
}

// A HomeFinder returns the user's directory on the system at a root. It opens no connection.
type HomeFinder func(root string, settings property.Values) (string, error)

var homeFinders = map[string]HomeFinder{}

// RegisterHome is for the init function of a driver whose users may have other names than HadoopUser.
func RegisterHome(driver string, find HomeFinder) { homeFinders[driver] = find }

func (s *Systems) home(root string) (string, error) {
	if find := homeFinders[DriverOf(schemeOf(root))]; find != nil {
		return find(root, s.Properties())
	}
	return Join(root, "user", HadoopUser()), nil
}

// defaultRoot returns the root of the default file system, or "" if that is the disk.
func (s *Systems) defaultRoot() (string, error) {
	url := s.Properties().Get(property.DefaultFS)
	if url == "" || url == "local" || strings.EqualFold(schemeOf(url), "file") {
		return "", nil
	}
	if IsLocal(url) { // Hadoop's old way to write one
		url = "hdfs://" + url
	}
	if err := checkURL(url); err != nil {
		return "", fmt.Errorf("the property %s: %w", property.DefaultFS, err)
	}
	root, _ := SplitRoot(url)
	return root, nil
}
