<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.basalt</groupId>
    <artifactId>basalt-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>basalt-engine</artifactId>
  <name>Basalt engine</name>
  <description>SQL text in, batches out</description>

  <dependencies>
    <dependency>
      <groupId>org.safere</groupId>
      <artifactId>safere</artifactId>
    </dependency>
    <!-- Loaded only to sort by a language, so an application that never does may exclude it. -->
    <dependency>
      <groupId>com.ibm.icu</groupId>
      <artifactId>icu4j</artifactId>
    </dependency>
    <dependency>
      <groupId>ch.randelshofer</groupId>
      <artifactId>fastdoubleparser</artifactId>
    </dependency>
  </dependencies>

  <properties>
    <expanded.templates>${project.build.directory}/generated-sources/templates</expanded.templates>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>expand-templates</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <arguments>
                <argument>-XX:TieredStopAtLevel=1</argument>
                <argument>${project.basedir}/../tools/ExpandTemplates.java</argument>
                <argument>${project.basedir}/src/main/templates</argument>
                <argument>${expanded.templates}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>${expanded.templates}</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <arg>--add-modules=jdk.incubator.vector</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.moditect</groupId>
        <artifactId>moditect-maven-plugin</artifactId>
        <configuration>
          <module>
            <moduleInfo>
              <name>basalt.engine</name>
              <exports>* to basalt.formats, basalt.api, basalt.arrow, basalt.xlsx, basalt.s3, basalt.jdbcsource;</exports>
              <requires>!jdk.incubator.vector; static java.management; static jdk.jfr; static org.jspecify; *;</requires>
              <uses>dev.basalt.engine.execute.exchange.BlockCompressor; dev.basalt.engine.connector.Connector;</uses>
            </moduleInfo>
          </module>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <!-- javac warns that the Vector API is incubating. Before JDK 22 that warning cannot be switched off. -->
  <profiles>
    <profile>
      <id>jdk-21</id>
      <activation>
        <jdk>21</jdk>
      </activation>
      <properties>
        <javac.failOnWarning>false</javac.failOnWarning>
      </properties>
    </profile>
    <profile>
      <id>jdk-22</id>
      <activation>
        <jdk>[22,)</jdk>
      </activation>
      <properties>
        <javac.incubating>,-incubating</javac.incubating>
      </properties>
    </profile>
  </profiles>
</project>
