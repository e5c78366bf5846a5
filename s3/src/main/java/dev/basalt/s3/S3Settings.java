package dev.basalt.s3;

import dev.basalt.engine.connector.Connector;
import dev.basalt.engine.connector.SecretKind;
import dev.basalt.engine.connector.Setting;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.vector.Value;
import java.util.List;

/** Declares the {@code s3_} settings and secrets. Their values reach the storage in a {@code FileAccess}. */
public final class S3Settings implements Connector {
    public S3Settings() {}

    @Override
    public List<Setting<?>> settings() {
        return List.of(
                Setting.text("s3_region", "")
                        .described("The region of the buckets.")
                        .with(Setting.Trait.ACCESS),
                Setting.text("s3_endpoint", "")
                        .described("The server, if it is not that of AWS.")
                        .with(Setting.Trait.ACCESS),
                Setting.text("s3_access_key_id", "")
                        .described("The id of the access key.")
                        .with(Setting.Trait.ACCESS),
                Setting.text("s3_secret_access_key", "")
                        .described("The secret of the access key.")
                        .with(Setting.Trait.ACCESS, Setting.Trait.SECRET),
                Setting.text("s3_session_token", "")
                        .described("The token of temporary credentials.")
                        .with(Setting.Trait.ACCESS, Setting.Trait.SECRET),
                Setting.flag("s3_use_ssl", true)
                        .described("Whether requests use HTTPS.")
                        .with(Setting.Trait.ACCESS),
                Setting.size("s3_uploader_max_filesize", 80_000_000_000L)
                        .described("The largest file that can be uploaded.")
                        .with(Setting.Trait.ACCESS),
                new Setting<>("s3_url_style", "vhost", S3Settings::urlStyle)
                        .described("Whether a bucket is named in the host or in the path.")
                        .with(Setting.Trait.ACCESS));
    }

    @Override
    public List<SecretKind> secretKinds() {
        return List.of(S3Secrets.KIND);
    }

    private static String urlStyle(Value value) {
        String style = Setting.text(value);
        if (!List.of("vhost", "path").contains(style)) {
            throw ErrorCode.INVALID_INPUT.error("it must be 'vhost' or 'path'");
        }
        return style;
    }
}
