<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.bf</groupId>
    <artifactId>bf-parent</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>bf-api</artifactId>
  <description>The library: compile, run, limits and backend discovery.</description>

  <properties>
    <maven.javadoc.skip>false</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.bf</groupId>
      <artifactId>bf-opt</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bf</groupId>
      <artifactId>bf-spi</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bf</groupId>
      <artifactId>bf-jvm</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
  </dependencies>
</project>
