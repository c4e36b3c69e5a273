<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: whoever imports this would get the parent's versions of other libraries too. -->
  <groupId>io.github.spanwright</groupId>
  <artifactId>spanwright-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Spanwright BOM</name>
  <description>Keeps the versions of Spanwright's modules in step.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.github.spanwright</groupId>
        <artifactId>spanwright-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.spanwright</groupId>
        <artifactId>spanwright-heuristics</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.spanwright</groupId>
        <artifactId>spanwright-simulation</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.spanwright</groupId>
        <artifactId>spanwright-datasets</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.spanwright</groupId>
        <artifactId>spanwright-benchmarks</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.spanwright</groupId>
        <artifactId>spanwright-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.spanwright</groupId>
        <artifactId>spanwright-spark</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <!-- Only so that "mvn spotless:apply" finds its plugin in every module. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
