package dev.basalt.hibernate;

import java.time.Duration;
import java.util.List;
import org.hibernate.dialect.Dialect;
import org.hibernate.dialect.function.TimestampaddFunction;
import org.hibernate.metamodel.model.domain.ReturnableType;
import org.hibernate.query.common.TemporalUnit;
import org.hibernate.sql.ast.SqlAstTranslator;
import org.hibernate.sql.ast.spi.SqlAppender;
import org.hibernate.sql.ast.tree.SqlAstNode;
import org.hibernate.sql.ast.tree.expression.DurationUnit;
import org.hibernate.sql.ast.tree.expression.Expression;
import org.hibernate.type.spi.TypeConfiguration;

/** Adds to a time. Hibernate stores a {@link Duration} as nanoseconds, but asks for it to be added as so many seconds. */
final class DurationAddition extends TimestampaddFunction {
    DurationAddition(Dialect dialect, TypeConfiguration types) {
        super(dialect, types);
    }

    @Override
    public void render(
            SqlAppender sql,
            List<? extends SqlAstNode> arguments,
            ReturnableType<?> result,
            SqlAstTranslator<?> translator) {
        DurationUnit unit = (DurationUnit) arguments.getFirst();
        Expression amount = (Expression) arguments.get(1);
        boolean isStored = unit.getUnit() == TemporalUnit.SECOND
                && amount.getExpressionType() != null
                && amount.getExpressionType()
                                .getSingleJdbcMapping()
                                .getJavaTypeDescriptor()
                                .getJavaTypeClass()
                        == Duration.class;
        super.render(
                sql,
                isStored
                        ? List.of(
                                new DurationUnit(TemporalUnit.NANOSECOND, unit.getExpressionType()),
                                amount,
                                arguments.getLast())
                        : arguments,
                result,
                translator);
    }
}
