package dev.basalt.hibernate;

import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.sql.ast.Clause;
import org.hibernate.sql.ast.spi.AbstractSqlAstTranslator;
import org.hibernate.sql.ast.tree.Statement;
import org.hibernate.sql.ast.tree.expression.BinaryArithmeticExpression;
import org.hibernate.sql.ast.tree.expression.Expression;
import org.hibernate.sql.ast.tree.from.NamedTableReference;
import org.hibernate.sql.ast.tree.insert.ConflictClause;
import org.hibernate.sql.ast.tree.select.QueryPart;
import org.hibernate.sql.exec.spi.JdbcOperation;
import org.jspecify.annotations.Nullable;

/** Writes the parts of statements in which Basalt differs from the standard. */
final class BasaltTranslator<T extends JdbcOperation> extends AbstractSqlAstTranslator<T> {
    BasaltTranslator(SessionFactoryImplementor factory, Statement statement) {
        super(factory, statement);
    }

    @Override
    public void visitOffsetFetchClause(QueryPart query) {
        if (!isRowNumberingCurrentQueryPart()) {
            renderLimitOffsetClause(query);
        }
    }

    /** Hibernate's own stand-in for a missing limit would cut a result at two billion rows. */
    @Override
    protected void renderLimitOffsetClause(@Nullable Expression offset, @Nullable Expression limit) {
        if (limit == null && offset != null) {
            appendSql(" offset ");
            getClauseStack().push(Clause.OFFSET);
            try {
                renderOffsetExpression(offset);
            } finally {
                getClauseStack().pop();
            }
        } else {
            super.renderLimitOffsetClause(offset, limit);
        }
    }

    /** HQL divides whole numbers as Java does, whereas Basalt's {@code /} gives a DOUBLE. */
    @Override
    public void visitBinaryArithmeticExpression(BinaryArithmeticExpression arithmetic) {
        if (arithmetic.getOperator().getOperatorSqlTextString().equals("/")
                && arithmetic
                        .getExpressionType()
                        .getSingleJdbcMapping()
                        .getJdbcType()
                        .isInteger()) {
            appendSql('(');
            visitArithmeticOperand(arithmetic.getLeftHandOperand());
            appendSql("//");
            visitArithmeticOperand(arithmetic.getRightHandOperand());
            appendSql(')');
        } else {
            super.visitBinaryArithmeticExpression(arithmetic);
        }
    }

    @Override
    protected void renderDmlTargetTableExpression(NamedTableReference table) {
        super.renderDmlTargetTableExpression(table);
        if (table.getIdentificationVariable() != null) {
            appendSql(" as " + table.getIdentificationVariable());
        }
    }

    @Override
    protected void visitConflictClause(@Nullable ConflictClause clause) {
        visitStandardConflictClause(clause);
    }
}
