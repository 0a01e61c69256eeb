<?xml version="1.0" encoding="UTF-8"?>
<!-- A third party's backend. It needs bf's artifacts: run `mvn install` in bf's own folder first. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.example</groupId>
  <artifactId>backend-python</artifactId>
  <version>2.0.0</version>

  <properties>
    <bf.version>2.0.0</bf.version>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.bf</groupId>
      <artifactId>bf-spi</artifactId>
      <version>${bf.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.bf</groupId>
      <artifactId>bf-testkit</artifactId>
      <version>${bf.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
      </plugin>
    </plugins>
  </build>
</project>
