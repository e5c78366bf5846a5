package dev.basalt.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.Basalt;
import java.util.Map;
import org.junit.jupiter.api.Test;

class S3SettingsTest {
    @Test
    void aConfinedConnectionCannotChooseAnotherServer() {
        try (Basalt confined = Basalt.open("", Map.of("enable_external_access", "false"))) {
            assertThatThrownBy(() -> confined.execute("SET s3_endpoint = 'localhost'"))
                    .hasMessageContaining("enable_external_access is off");
        }
    }

    @Test
    void aSecretCannotBeReadBack() {
        try (Basalt keyed = Basalt.open("", Map.of("s3_secret_access_key", "hush"))) {
            assertThat(keyed.query("SELECT current_setting('s3_secret_access_key')")
                            .single(String.class))
                    .isEqualTo("redacted");
        }
    }
}
