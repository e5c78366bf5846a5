<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.basalt</groupId>
  <artifactId>basalt-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Basalt</name>
  <description>An analytical SQL engine for the JVM</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <modules>
    <module>engine</module>
    <module>formats</module>
    <module>api</module>
    <module>arrow</module>
    <module>xlsx</module>
    <module>s3</module>
    <module>iceberg</module>
    <module>delta</module>
    <module>jdbc-source</module>
    <module>flyway</module>
    <module>hibernate</module>
    <module>lake-tests</module>
    <module>cli</module>
    <module>bench</module>
    <module>spark</module>
    <module>spark-sql</module>
    <module>spark-bench</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>21</maven.compiler.release>
    <asm.version>9.10.1</asm.version>
    <jmh.version>1.37</jmh.version>
    <spark.version>4.3.0</spark.version>
    <!-- The tests with this tag run with -Pslow, as in .ci/run, and in scripts/test-module. -->
    <excludedGroups>slow</excludedGroups>
    <!-- Tests use the SIMD kernels from the first row. A module whose tests load much code and compute little takes the quick compiler. -->
    <test.compiler>--add-modules jdk.incubator.vector -Dbasalt.simd.coldRows=0</test.compiler>
    <!-- Lets -Dtest=NAME pass over the modules that have no such test. -->
    <surefire.failIfNoSpecifiedTests>false</surefire.failIfNoSpecifiedTests>

    <!--
      The Error Prone checks that are off, and why:
        ArrayRecordComponent    Records carry primitive arrays, because a list would box every value.
        AvoidCommonTypeNames, JavaLangClash, SameNameButDifferent
                                SQL and Parquet have their own Vector, Type and Boolean, and the syntax
                                tree and the plan each have a Join and a Cast.
        EnumOrdinal             Ordinals index dispatch tables.
        ImmutableEnumChecker    Enum constants hold lambdas and tables that it cannot prove immutable.
        InvalidParam            It takes SQL words in {@code} for misspelled parameters.
        MissingSummary          A comment that is only a @param gives a layout that the name cannot.
        OperatorPrecedence      Kernels are mostly shifts and masks; more brackets hide their shape.
        ReferenceEquality       Identity tells that a buffer is shared, or that a rule changed nothing.
    -->
    <javac.failOnWarning>true</javac.failOnWarning>
    <javac.incubating/>
    <errorprone.options>
      -Xep:ArrayRecordComponent:OFF -Xep:AvoidCommonTypeNames:OFF -Xep:JavaLangClash:OFF
      -Xep:SameNameButDifferent:OFF -Xep:EnumOrdinal:OFF -Xep:ImmutableEnumChecker:OFF -Xep:InvalidParam:OFF
      -Xep:MissingSummary:OFF -Xep:OperatorPrecedence:OFF -Xep:ReferenceEquality:OFF
      -XepExcludedPaths:.*/jmh_generated/.* -XepOpt:NullAway:AnnotatedPackages=dev.basalt
      -XepOpt:NullAway:CustomInitializerAnnotations=org.openjdk.jmh.annotations.Setup
      -XepOpt:NullAway:ExcludedFieldAnnotations=org.openjdk.jmh.annotations.Param,picocli.CommandLine.Spec,picocli.CommandLine.Mixin
    </errorprone.options>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.basalt</groupId>
        <artifactId>basalt-engine</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.basalt</groupId>
        <artifactId>basalt-formats</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.basalt</groupId>
        <artifactId>basalt-api</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>com.github.luben</groupId>
        <artifactId>zstd-jni</artifactId>
        <version>1.6.0-2</version>
      </dependency>
      <dependency>
        <groupId>com.tngtech.archunit</groupId>
        <artifactId>archunit</artifactId>
        <version>1.5.1</version>
      </dependency>
      <dependency>
        <groupId>com.zaxxer</groupId>
        <artifactId>HikariCP</artifactId>
        <version>7.1.0</version>
      </dependency>
      <dependency>
        <groupId>info.picocli</groupId>
        <artifactId>picocli</artifactId>
        <version>4.7.7</version>
      </dependency>
      <dependency>
        <groupId>io.airlift</groupId>
        <artifactId>aircompressor</artifactId>
        <version>2.0.3</version>
      </dependency>
      <!-- Later versions need Java 25. -->
      <dependency>
        <groupId>io.trino.tpcds</groupId>
        <artifactId>tpcds</artifactId>
        <version>1.4</version>
      </dependency>
      <dependency>
        <groupId>io.trino.tpch</groupId>
        <artifactId>tpch</artifactId>
        <version>1.4</version>
      </dependency>
      <dependency>
        <groupId>org.apache.hadoop</groupId>
        <artifactId>hadoop-client-api</artifactId>
        <version>3.5.0</version>
      </dependency>
      <dependency>
        <groupId>org.apache.hadoop</groupId>
        <artifactId>hadoop-client-runtime</artifactId>
        <version>3.5.0</version>
      </dependency>
      <dependency>
        <groupId>org.apache.parquet</groupId>
        <artifactId>parquet-format-structures</artifactId>
        <version>1.18.2</version>
      </dependency>
      <dependency>
        <groupId>org.apache.parquet</groupId>
        <artifactId>parquet-hadoop</artifactId>
        <version>1.18.2</version>
      </dependency>
      <dependency>
        <groupId>org.assertj</groupId>
        <artifactId>assertj-core</artifactId>
        <version>3.27.7</version>
      </dependency>
      <dependency>
        <groupId>ch.randelshofer</groupId>
        <artifactId>fastdoubleparser</artifactId>
        <version>2.0.1</version>
      </dependency>
      <dependency>
        <groupId>org.brotli</groupId>
        <artifactId>dec</artifactId>
        <version>0.1.2</version>
      </dependency>
      <dependency>
        <groupId>org.duckdb</groupId>
        <artifactId>duckdb_jdbc</artifactId>
        <version>2.0.0.1</version>
      </dependency>
      <dependency>
        <groupId>org.jline</groupId>
        <artifactId>jline</artifactId>
        <version>4.6.0</version>
      </dependency>
      <dependency>
        <groupId>org.jspecify</groupId>
        <artifactId>jspecify</artifactId>
        <version>1.0.1</version>
      </dependency>
      <dependency>
        <groupId>org.junit.jupiter</groupId>
        <artifactId>junit-jupiter</artifactId>
        <version>6.1.3</version>
      </dependency>
      <dependency>
        <groupId>org.openjdk.jmh</groupId>
        <artifactId>jmh-core</artifactId>
        <version>${jmh.version}</version>
      </dependency>
      <dependency>
        <groupId>com.ibm.icu</groupId>
        <artifactId>icu4j</artifactId>
        <version>78.3</version>
      </dependency>
      <dependency>
        <groupId>org.safere</groupId>
        <artifactId>safere</artifactId>
        <version>1.1.0</version>
      </dependency>
      <dependency>
        <groupId>org.xerial.snappy</groupId>
        <artifactId>snappy-java</artifactId>
        <version>1.1.10.12</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <compilerArgs>
              <!-- Otherwise each + of strings makes the JVM generate classes the first time that it runs. -->
              <arg>-XDstringConcat=inline</arg>
            </compilerArgs>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
          <configuration>
            <!-- ModiTect takes only a jar that has no descriptor yet. -->
            <forceCreation>true</forceCreation>
          </configuration>
        </plugin>
        <!-- Adds a module descriptor to a library's jar. Unlike module-info.java, it can export packages by a pattern. -->
        <plugin>
          <groupId>org.moditect</groupId>
          <artifactId>moditect-maven-plugin</artifactId>
          <version>1.3.0.Final</version>
          <executions>
            <execution>
              <phase>package</phase>
              <goals>
                <goal>add-module-info</goal>
              </goals>
              <configuration>
                <overwriteExistingFiles>true</overwriteExistingFiles>
                <jvmVersion>base</jvmVersion>
                <jdepsExtraArgs>
                  <arg>--multi-release</arg>
                  <arg>21</arg>
                  <arg>--ignore-missing-deps</arg>
                </jdepsExtraArgs>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>build-helper-maven-plugin</artifactId>
          <version>3.6.2</version>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <version>3.6.4</version>
          <dependencies>
            <dependency>
              <groupId>org.ow2.asm</groupId>
              <artifactId>asm-commons</artifactId>
              <version>${asm.version}</version>
            </dependency>
          </dependencies>
          <executions>
            <!-- They run in the modules that name this plugin. -->
            <execution>
              <id>link-ahead</id>
              <phase>process-classes</phase>
              <goals>
                <goal>exec</goal>
              </goals>
              <configuration>
                <executable>${java.home}/bin/java</executable>
                <includePluginDependencies>true</includePluginDependencies>
                <arguments>
                  <argument>-XX:TieredStopAtLevel=1</argument>
                  <argument>-classpath</argument>
                  <classpath/>
                  <argument>${project.basedir}/../tools/LinkAhead.java</argument>
                  <argument>${project.build.outputDirectory}</argument>
                </arguments>
              </configuration>
            </execution>
            <execution>
              <id>limit-inlining</id>
              <phase>process-classes</phase>
              <goals>
                <goal>exec</goal>
              </goals>
              <configuration>
                <executable>${java.home}/bin/java</executable>
                <includePluginDependencies>true</includePluginDependencies>
                <arguments>
                  <argument>-XX:TieredStopAtLevel=1</argument>
                  <argument>-classpath</argument>
                  <classpath/>
                  <argument>${project.basedir}/../tools/LimitInlining.java</argument>
                  <argument>${project.build.outputDirectory}</argument>
                </arguments>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
          <configuration>
            <argLine>${test.compiler} --enable-native-access=ALL-UNNAMED -Dbasalt.scribble=true</argLine>
          </configuration>
        </plugin>
        <!-- A module that a script starts declares this plugin, and gets its libraries beside its jar. -->
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
          <executions>
            <execution>
              <id>copy-libraries</id>
              <phase>package</phase>
              <goals>
                <goal>copy-dependencies</goal>
              </goals>
              <configuration>
                <includeScope>runtime</includeScope>
                <outputDirectory>${project.build.directory}/lib</outputDirectory>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <includes>
                <include>src/*/java/**/*.java</include>
                <include>tools/*.java</include>
              </includes>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- The launcher's build. It has a folder of its own, so that its unchecked classes never count as checked. -->
    <profile>
      <id>launcher</id>
      <activation>
        <property>
          <name>launcher</name>
        </property>
      </activation>
      <properties>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <directory>${project.basedir}/target/launcher</directory>
        <finalName>${project.artifactId}</finalName>
      </build>
    </profile>

    <!-- The packages, which scripts/package builds without the checks, and so in a folder of their own too. -->
    <profile>
      <id>release</id>
      <properties>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <directory>${project.basedir}/target/release</directory>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.4.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
            <configuration>
              <doclint>none</doclint>
              <!-- The jars have module descriptors, but the sources have none. -->
              <legacyMode>true</legacyMode>
              <detectOfflineLinks>false</detectOfflineLinks>
              <quiet>true</quiet>
              <use>false</use>
              <additionalJOption>-J-XX:TieredStopAtLevel=1</additionalJOption>
              <additionalOptions>--add-modules=jdk.incubator.vector</additionalOptions>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Every other build has the tests. The launcher downloads none of this. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!launcher</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.junit.jupiter</groupId>
          <artifactId>junit-jupiter</artifactId>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.assertj</groupId>
          <artifactId>assertj-core</artifactId>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>com.tngtech.archunit</groupId>
          <artifactId>archunit</artifactId>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.duckdb</groupId>
          <artifactId>duckdb_jdbc</artifactId>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>

    <profile>
      <id>slow</id>
      <properties>
        <excludedGroups/>
      </properties>
    </profile>

    <!-- With the home of a Java 21, the SQL files and the kernels' tests run once more on that. -->
    <profile>
      <id>java21</id>
      <activation>
        <property>
          <name>basalt.java21</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>java-21</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <jvm>${basalt.java21}/bin/java</jvm>
                  <includes>**/SqlFilesTest.java,dev/basalt/engine/kernel/**/*Test.java</includes>
                  <reportNameSuffix>java-21</reportNameSuffix>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- scripts/test-module's build, which leaves the lint out, and so has a folder of its own too. -->
    <profile>
      <id>quick</id>
      <properties>
        <excludedGroups/>
      </properties>
      <build>
        <directory>${project.basedir}/target/quick</directory>
      </build>
    </profile>

    <profile>
      <id>lint</id>
      <activation>
        <property>
          <name>!launcher</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <!-- What tools/ needs. As a dependency of this project, every module would inherit it. -->
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <inherited>false</inherited>
            <executions>
              <execution>
                <id>tools-libraries</id>
                <phase>generate-sources</phase>
                <goals>
                  <goal>copy</goal>
                </goals>
                <configuration>
                  <artifactItems>
                    <artifactItem>
                      <groupId>org.ow2.asm</groupId>
                      <artifactId>asm</artifactId>
                      <version>${asm.version}</version>
                    </artifactItem>
                    <artifactItem>
                      <groupId>org.ow2.asm</groupId>
                      <artifactId>asm-tree</artifactId>
                      <version>${asm.version}</version>
                    </artifactItem>
                    <artifactItem>
                      <groupId>org.ow2.asm</groupId>
                      <artifactId>asm-commons</artifactId>
                      <version>${asm.version}</version>
                    </artifactItem>
                  </artifactItems>
                  <outputDirectory>${project.build.directory}/tools</outputDirectory>
                  <stripVersion>true</stripVersion>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <showWarnings>true</showWarnings>
              <failOnWarning>${javac.failOnWarning}</failOnWarning>
              <compilerArgs combine.children="append">
                <!--
                  serial: serialized plans never outlive the build that wrote them.
                  processing: it reports each annotation that JMH's processor leaves alone.
                  try: it reports each resource that is named only to be closed.
                -->
                <arg>-Xlint:all,-serial,-processing,-try${javac.incubating}</arg>
                <arg>-Xmaxwarns</arg>
                <arg>1000</arg>
                <!-- Error Prone needs these three. -->
                <arg>-XDcompilePolicy=simple</arg>
                <arg>-XDaddTypeAnnotationsToSymbol=true</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.53.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${errorprone.options} -Xep:NullAway:WARN -XepOpt:NullAway:JSpecifyMode=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${errorprone.options} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <!-- The build runs tools/ from source, as single files without a package. This only lints them. -->
              <execution>
                <id>lint-tools</id>
                <inherited>false</inherited>
                <phase>compile</phase>
                <goals>
                  <goal>compile</goal>
                </goals>
                <configuration>
                  <compileSourceRoots>${project.basedir}/tools</compileSourceRoots>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${errorprone.options} -Xep:NullAway:OFF -Xep:DefaultPackage:OFF</arg>
                    <arg>-classpath</arg>
                    <arg>${project.build.directory}/tools/asm.jar${path.separator}${project.build.directory}/tools/asm-tree.jar${path.separator}${project.build.directory}/tools/asm-commons.jar</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
