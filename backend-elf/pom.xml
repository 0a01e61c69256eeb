<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.bf</groupId>
    <artifactId>bf-parent</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>backend-elf</artifactId>
  <description>The native target.</description>

  <dependencies>
    <dependency>
      <groupId>dev.bf</groupId>
      <artifactId>bf-spi</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bf</groupId>
      <artifactId>bf-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.icedland.iced</groupId>
      <artifactId>iced-x86</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
