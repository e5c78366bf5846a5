package dev.basalt.hibernate;

import jakarta.persistence.GenerationType;
import jakarta.persistence.TemporalType;
import java.sql.DatabaseMetaData;
import java.util.HexFormat;
import org.hibernate.ScrollMode;
import org.hibernate.boot.model.FunctionContributions;
import org.hibernate.boot.model.TypeContributions;
import org.hibernate.dialect.DatabaseVersion;
import org.hibernate.dialect.Dialect;
import org.hibernate.dialect.DmlTargetColumnQualifierSupport;
import org.hibernate.dialect.NationalizationSupport;
import org.hibernate.dialect.NullOrdering;
import org.hibernate.dialect.SelectItemReferenceStrategy;
import org.hibernate.dialect.TimeZoneSupport;
import org.hibernate.dialect.identity.IdentityColumnSupport;
import org.hibernate.dialect.lock.internal.NoLockingSupport;
import org.hibernate.dialect.lock.spi.LockingSupport;
import org.hibernate.dialect.pagination.LimitHandler;
import org.hibernate.dialect.pagination.LimitOffsetLimitHandler;
import org.hibernate.dialect.sequence.SequenceSupport;
import org.hibernate.dialect.temptable.TemporaryTableStrategy;
import org.hibernate.dialect.unique.UniqueDelegate;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolutionInfo;
import org.hibernate.engine.jdbc.env.spi.NameQualifierSupport;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.exception.SnapshotIsolationException;
import org.hibernate.exception.spi.SQLExceptionConversionDelegate;
import org.hibernate.mapping.Table;
import org.hibernate.metamodel.mapping.EntityMappingType;
import org.hibernate.metamodel.spi.RuntimeModelCreationContext;
import org.hibernate.query.common.TemporalUnit;
import org.hibernate.query.sqm.IntervalType;
import org.hibernate.query.sqm.mutation.internal.temptable.LocalTemporaryTableInsertStrategy;
import org.hibernate.query.sqm.mutation.internal.temptable.LocalTemporaryTableMutationStrategy;
import org.hibernate.query.sqm.mutation.spi.SqmMultiTableInsertStrategy;
import org.hibernate.query.sqm.mutation.spi.SqmMultiTableMutationStrategy;
import org.hibernate.service.ServiceRegistry;
import org.hibernate.sql.ast.SqlAstTranslator;
import org.hibernate.sql.ast.SqlAstTranslatorFactory;
import org.hibernate.sql.ast.spi.SqlAppender;
import org.hibernate.sql.ast.spi.StandardSqlAstTranslatorFactory;
import org.hibernate.sql.ast.tree.Statement;
import org.hibernate.sql.exec.spi.JdbcOperation;
import org.hibernate.tool.schema.spi.Cleaner;
import org.hibernate.tool.schema.spi.Exporter;
import org.hibernate.type.SqlTypes;
import org.hibernate.type.descriptor.jdbc.JsonJdbcType;
import org.hibernate.type.descriptor.jdbc.TimestampUtcAsInstantJdbcType;
import org.hibernate.type.descriptor.jdbc.UUIDJdbcType;
import org.hibernate.type.descriptor.sql.internal.DdlTypeImpl;
import org.hibernate.type.descriptor.sql.spi.DdlTypeRegistry;
import org.jspecify.annotations.Nullable;

/** Basalt's types, definitions and queries, for Hibernate ORM 7. */
@SuppressWarnings({"deprecation", "removal"}) // Hibernate's signatures still have TemporalType and IntervalType.
public class BasaltDialect extends Dialect {
    private static final DatabaseVersion FIRST_VERSION = DatabaseVersion.make(0, 1);

    /** For the setting {@code hibernate.dialect}, where Hibernate may not ask the database. */
    public BasaltDialect() {
        super(FIRST_VERSION);
    }

    /** For the version and the keywords that a connection reports. */
    public BasaltDialect(DialectResolutionInfo info) {
        super(info);
    }

    @Override
    protected DatabaseVersion getMinimumSupportedVersion() {
        return FIRST_VERSION;
    }

    // Types

    /** Strings and blobs have no declared length, and times and instants have microseconds. */
    @Override
    protected String columnType(int code) {
        return switch (code) {
            case SqlTypes.CHAR, SqlTypes.NCHAR, SqlTypes.VARCHAR, SqlTypes.NVARCHAR, SqlTypes.CLOB, SqlTypes.NCLOB ->
                "varchar";
            case SqlTypes.BINARY, SqlTypes.VARBINARY -> "blob";
            case SqlTypes.TIME -> "time";
            case SqlTypes.TIME_WITH_TIMEZONE -> "time with time zone";
            case SqlTypes.TIMESTAMP_WITH_TIMEZONE, SqlTypes.TIMESTAMP_UTC -> "timestamp with time zone";
            default -> super.columnType(code);
        };
    }

    @Override
    public void contributeTypes(TypeContributions types, ServiceRegistry services) {
        super.contributeTypes(types, services);
        DdlTypeRegistry columnTypes = types.getTypeConfiguration().getDdlTypeRegistry();
        columnTypes.addDescriptor(new DdlTypeImpl(SqlTypes.UUID, "uuid", this));
        columnTypes.addDescriptor(new DdlTypeImpl(SqlTypes.JSON, "json", this));
        types.contributeJdbcType(UUIDJdbcType.INSTANCE);
        types.contributeJdbcType(JsonJdbcType.INSTANCE);
        types.contributeJdbcType(TimestampUtcAsInstantJdbcType.INSTANCE);
    }

    @Override
    public TimeZoneSupport getTimeZoneSupport() {
        return TimeZoneSupport.NORMALIZE;
    }

    @Override
    public NationalizationSupport getNationalizationSupport() {
        return NationalizationSupport.IMPLICIT;
    }

    @Override
    public String getArrayTypeName(String javaElement, String element, @Nullable Integer maxLength) {
        return element + "[]";
    }

    @Override
    public boolean supportsJdbcConnectionLobCreation(DatabaseMetaData metaData) {
        return false;
    }

    @Override
    public boolean supportsStandardArrays() {
        return true;
    }

    @Override
    public boolean useArrayForMultiValuedParameters() {
        return false;
    }

    @Override
    public boolean doesRoundTemporalOnOverflow() {
        return false;
    }

    @Override
    public boolean useConnectionToCreateLob() {
        return false;
    }

    @Override
    public void appendBooleanValueString(SqlAppender sql, boolean value) {
        sql.appendSql(value);
    }

    @Override
    public void appendBinaryLiteral(SqlAppender sql, byte[] bytes) {
        sql.appendSql("from_hex('" + HexFormat.of().formatHex(bytes) + "')");
    }

    // Definitions

    @Override
    public Exporter<Table> getTableExporter() {
        return new BasaltTableExporter(this);
    }

    @Override
    public Cleaner getTableCleaner() {
        return new TableCleaner(this);
    }

    /** Hibernate then leaves the foreign keys to the cleaner. */
    @Override
    public boolean canBatchTruncate() {
        return true;
    }

    @Override
    public UniqueDelegate getUniqueDelegate() {
        return new UniqueIndexes(this);
    }

    @Override
    public String getCascadeConstraintsString() {
        return " cascade";
    }

    @Override
    public NameQualifierSupport getNameQualifierSupport() {
        return NameQualifierSupport.BOTH;
    }

    @Override
    public String getCurrentSchemaCommand() {
        return "select current_schema()";
    }

    @Override
    public String getAlterColumnTypeString(String column, String type, String definition) {
        return "alter column " + column + " set data type " + type;
    }

    @Override
    public boolean supportsIfExistsBeforeTableName() {
        return true;
    }

    @Override
    public boolean supportsIfExistsAfterAlterTable() {
        return true;
    }

    @Override
    public boolean supportsCommentOn() {
        return true;
    }

    @Override
    public boolean supportsAlterColumnType() {
        return true;
    }

    @Override
    public boolean dropConstraints() {
        return false;
    }

    @Override
    public boolean supportsCascadeDelete() {
        return false;
    }

    @Override
    public boolean qualifyIndexName() {
        return false;
    }

    // Generated values

    @Override
    public SequenceSupport getSequenceSupport() {
        return BasaltSequences.INSTANCE;
    }

    @Override
    public String getQuerySequencesString() {
        return "select * from information_schema.sequences where sequence_catalog = current_database()";
    }

    @Override
    public IdentityColumnSupport getIdentityColumnSupport() {
        return BasaltTableExporter.IDENTITIES;
    }

    @Override
    public GenerationType getNativeValueGenerationStrategy() {
        return GenerationType.SEQUENCE;
    }

    @Override
    public String getNoColumnsInsertString() {
        return "default values";
    }

    @Override
    public boolean supportsInsertReturning() {
        return true;
    }

    @Override
    public boolean supportsCurrentTimestampSelection() {
        return true;
    }

    @Override
    public boolean isCurrentTimestampSelectStringCallable() {
        return false;
    }

    @Override
    public boolean supportsInsertReturningRowId() {
        return false;
    }

    @Override
    public String getCurrentTimestampSelectString() {
        return "select now()";
    }

    // Queries and changes

    @Override
    public SqlAstTranslatorFactory getSqlAstTranslatorFactory() {
        return new StandardSqlAstTranslatorFactory() {
            @Override
            protected <T extends JdbcOperation> SqlAstTranslator<T> buildTranslator(
                    SessionFactoryImplementor factory, Statement statement) {
                return new BasaltTranslator<>(factory, statement);
            }
        };
    }

    @Override
    public LimitHandler getLimitHandler() {
        return LimitOffsetLimitHandler.OFFSET_ONLY_INSTANCE;
    }

    @Override
    public ScrollMode defaultScrollMode() {
        return ScrollMode.FORWARD_ONLY;
    }

    @Override
    public NullOrdering getNullOrdering() {
        return NullOrdering.LAST;
    }

    @Override
    public String getCaseInsensitiveLike() {
        return "ilike";
    }

    @Override
    public DmlTargetColumnQualifierSupport getDmlTargetColumnQualifierSupport() {
        return DmlTargetColumnQualifierSupport.TABLE_ALIAS;
    }

    @Override
    public SelectItemReferenceStrategy getGroupBySelectItemReferenceStrategy() {
        return SelectItemReferenceStrategy.POSITION;
    }

    @Override
    public TemporaryTableStrategy getLocalTemporaryTableStrategy() {
        return TemporaryTables.INSTANCE;
    }

    @Override
    public SqmMultiTableMutationStrategy getFallbackSqmMutationStrategy(
            EntityMappingType entity, RuntimeModelCreationContext context) {
        return new LocalTemporaryTableMutationStrategy(entity, context);
    }

    @Override
    public SqmMultiTableInsertStrategy getFallbackSqmInsertStrategy(
            EntityMappingType entity, RuntimeModelCreationContext context) {
        return new LocalTemporaryTableInsertStrategy(entity, context);
    }

    @Override
    public boolean supportsCaseInsensitiveLike() {
        return true;
    }

    @Override
    public boolean supportsWindowFunctions() {
        return true;
    }

    @Override
    public boolean supportsLateral() {
        return true;
    }

    @Override
    public boolean supportsRecursiveCTE() {
        return true;
    }

    @Override
    public boolean supportsValuesList() {
        return true;
    }

    @Override
    public boolean supportsFilterClause() {
        return true;
    }

    @Override
    public boolean supportsDistinctFromPredicate() {
        return true;
    }

    @Override
    public boolean supportsOffsetInSubquery() {
        return true;
    }

    @Override
    public boolean requiresParensForTupleDistinctCounts() {
        return true;
    }

    @Override
    public boolean supportsIsTrue() {
        return true;
    }

    @Override
    public boolean supportsTemporalLiteralOffset() {
        return true;
    }

    // Concurrency

    /** Basalt locks no rows. Of two transactions that change the same row, the second fails. */
    @Override
    public LockingSupport getLockingSupport() {
        return NoLockingSupport.NO_LOCKING_SUPPORT;
    }

    @Override
    public String getForUpdateString() {
        return "";
    }

    /** Hibernate reports such a conflict as it does a stale version, by an OptimisticLockException. */
    @Override
    public SQLExceptionConversionDelegate buildSQLExceptionConversionDelegate() {
        return (error, message, sql) ->
                "40001".equals(error.getSQLState()) ? new SnapshotIsolationException(message, error, sql) : null;
    }

    // Functions

    @Override
    public void initializeFunctionRegistry(FunctionContributions functions) {
        super.initializeFunctionRegistry(functions);
        HqlFunctions.register(functions);
        functions
                .getFunctionRegistry()
                .register("timestampadd", new DurationAddition(this, functions.getTypeConfiguration()));
    }

    @Override
    public String currentTime() {
        return "localtime";
    }

    @Override
    public String currentLocalTime() {
        return "localtime";
    }

    @Override
    public String currentLocalTimestamp() {
        return "localtimestamp";
    }

    @Override
    public String extractPattern(TemporalUnit unit) {
        return HqlFunctions.extraction(unit).orElseGet(() -> super.extractPattern(unit));
    }

    @Override
    public String timestampaddPattern(TemporalUnit unit, TemporalType type, @Nullable IntervalType interval) {
        return interval == null ? HqlFunctions.addition(unit, type == TemporalType.DATE) : "(?2+?3)";
    }

    @Override
    public String timestampdiffPattern(@Nullable TemporalUnit unit, TemporalType from, TemporalType to) {
        return unit == null ? "(?3-?2)" : HqlFunctions.difference(unit);
    }

    @Override
    public void appendDatetimeFormat(SqlAppender sql, String format) {
        sql.appendSql(HqlFunctions.strftimePattern(format));
    }
}
