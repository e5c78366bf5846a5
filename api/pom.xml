<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.basalt</groupId>
    <artifactId>basalt-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>basalt-api</artifactId>
  <name>Basalt api</name>
  <description>The Java API and the JDBC driver</description>

  <dependencies>
    <dependency>
      <groupId>dev.basalt</groupId>
      <artifactId>basalt-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.basalt</groupId>
      <artifactId>basalt-formats</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
      <plugin>
        <groupId>org.moditect</groupId>
        <artifactId>moditect-maven-plugin</artifactId>
        <configuration>
          <module>
            <moduleInfoSource>
              module basalt.api {
                exports dev.basalt;
                exports dev.basalt.jdbc;
                exports dev.basalt.bridge to basalt.arrow;
                requires basalt.engine;
                requires basalt.formats;
                requires transitive java.sql;
                requires java.sql.rowset;
                requires static org.jspecify;
                // For aircompressor, which has no descriptor to say so.
                requires jdk.unsupported;
                uses dev.basalt.bridge.DatabaseProvider;
                provides java.sql.Driver with dev.basalt.jdbc.BasaltDriver;
              }
            </moduleInfoSource>
          </module>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <!-- Only the public package, and that without a gap. -->
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <configuration>
              <excludePackageNames>dev.basalt.bridge,dev.basalt.jdbc</excludePackageNames>
              <doclint>all</doclint>
              <failOnWarnings>true</failOnWarnings>
              <additionalOptions combine.self="override"/>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!launcher</name>
        </property>
      </activation>
      <!-- Real clients of the JDBC driver. -->
      <dependencies>
        <dependency>
          <groupId>com.zaxxer</groupId>
          <artifactId>HikariCP</artifactId>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.jooq</groupId>
          <artifactId>jooq-codegen</artifactId>
          <version>3.21.10</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.springframework</groupId>
          <artifactId>spring-context</artifactId>
          <version>7.1.0</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.springframework</groupId>
          <artifactId>spring-jdbc</artifactId>
          <version>7.1.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <!-- The SQL files that hash, once more in a JVM whose hashes collide. -->
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>colliding-hashes</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <includes>**/SqlFilesTest.java</includes>
                  <reportNameSuffix>colliding</reportNameSuffix>
                  <systemPropertyVariables>
                    <basalt.collide>true</basalt.collide>
                    <basalt.sql>/join/,/subquery/,/setops/,/recursion/,/grouping.sql,/sets.sql,/shortcuts.sql,/techniques/</basalt.sql>
                  </systemPropertyVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <!-- The SQL-file runner, for the Spark module. -->
          <plugin>
            <artifactId>maven-jar-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>test-jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
