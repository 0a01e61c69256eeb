<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.bf</groupId>
    <artifactId>bf-parent</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>bf-dist</artifactId>
  <packaging>pom</packaging>
  <description>The distribution's archives, and the tests of the launcher.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <!-- So that what goes into the archives is built first. -->
    <dependency>
      <groupId>dev.bf</groupId>
      <artifactId>docs</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.bf</groupId>
      <artifactId>bf-start</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.bf</groupId>
      <artifactId>playground</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.bf</groupId>
      <artifactId>bf-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>src/main/assembly/distribution.xml</descriptor>
              </descriptors>
              <finalName>${archive.name}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>testCompile</goal>
            </goals>
            <configuration>
              <!-- It would warn that this module has no classes of its own. -->
              <useIncrementalCompilation>false</useIncrementalCompilation>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The tests unpack the archive, so they run once it is packaged. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <phase>integration-test</phase>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <systemPropertyVariables>
                <bf.archive>${project.build.directory}/${archive.name}.tar.gz</bf.archive>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
