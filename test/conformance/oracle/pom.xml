<?xml version="1.0" encoding="UTF-8"?>
<!-- The jars that Apache Pig needs in local mode. `make oracle` fetches them. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>pigc</groupId>
  <artifactId>oracle</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>org.apache.pig</groupId><artifactId>pig</artifactId><version>0.18.0</version>
      <exclusions>
        <exclusion><groupId>org.codehaus.groovy</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.hsqldb</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>junit</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>commons-el</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.glassfish</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <!-- Piggybank 0.18 is not on Maven Central. -->
    <dependency>
      <groupId>org.apache.pig</groupId><artifactId>piggybank</artifactId><version>0.17.0</version>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <!-- The shaded client keeps Hadoop's Guava and Jackson apart from Pig's. -->
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-api</artifactId><version>3.3.4</version>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-runtime</artifactId><version>3.3.4</version>
    </dependency>
    <!-- Pig expects these on a Hadoop installation's class path. -->
    <dependency>
      <groupId>com.google.guava</groupId><artifactId>guava</artifactId><version>27.0-jre</version>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId><artifactId>commons-io</artifactId><version>2.8.0</version>
    </dependency>
    <dependency>
      <groupId>commons-lang</groupId><artifactId>commons-lang</artifactId><version>2.6</version>
    </dependency>
    <dependency>
      <groupId>commons-collections</groupId><artifactId>commons-collections</artifactId><version>3.2.2</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId><artifactId>commons-lang3</artifactId><version>3.12.0</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId><artifactId>commons-math3</artifactId><version>3.1.1</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId><version>1.7.36</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId><artifactId>slf4j-reload4j</artifactId><version>1.7.36</version>
    </dependency>
    <dependency>
      <groupId>com.googlecode.json-simple</groupId><artifactId>json-simple</artifactId><version>1.1</version>
    </dependency>
    <!-- Hadoop's Lz4Codec. -->
    <dependency>
      <groupId>org.lz4</groupId><artifactId>lz4-java</artifactId><version>1.8.0</version>
    </dependency>
    <!-- AvroStorage. -->
    <dependency>
      <groupId>org.apache.avro</groupId><artifactId>avro-mapred</artifactId><version>1.7.7</version>
      <classifier>hadoop2</classifier>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <!-- UDF languages. -->
    <dependency>
      <groupId>org.python</groupId><artifactId>jython-standalone</artifactId><version>2.7.3</version>
    </dependency>
    <dependency>
      <groupId>rhino</groupId><artifactId>js</artifactId><version>1.7R2</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId><version>2.8</version>
      </plugin>
    </plugins>
  </build>
</project>
