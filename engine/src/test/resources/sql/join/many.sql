-- More conditions than are handed down one join at a time.
-- Without the optimizer these would be products of 7^20 rows.
RESET disabled_optimizers;
CREATE TABLE links AS SELECT i AS a, (i + 1) % 7 AS b, CASE WHEN i < 3 THEN i::VARCHAR ELSE 'x' END AS s FROM range(7) r(i);
SELECT t0.a, t19.a FROM links t0, links t1, links t2, links t3, links t4, links t5, links t6, links t7, links t8, links t9, links t10, links t11, links t12, links t13, links t14, links t15, links t16, links t17, links t18, links t19
WHERE t0.b = t1.a AND t1.b = t2.a AND t2.b = t3.a AND t3.b = t4.a AND t4.b = t5.a AND t5.b = t6.a AND t6.b = t7.a AND t7.b = t8.a AND t8.b = t9.a AND t9.b = t10.a AND t10.b = t11.a AND t11.b = t12.a AND t12.b = t13.a AND t13.b = t14.a AND t14.b = t15.a AND t15.b = t16.a AND t16.b = t17.a AND t17.b = t18.a AND t18.b = t19.a AND t3.a < t3.b AND t0.a < t19.a;
--> 0 | 5
--> 1 | 6

-- An outer join ends the chain, and a cast still waits for the conditions before it.
SELECT t0.a, o.a FROM links p LEFT JOIN links o ON p.a = o.a + 1, links t0, links t1, links t2, links t3, links t4, links t5, links t6, links t7, links t8, links t9, links t10, links t11, links t12, links t13, links t14, links t15, links t16, links t17, links t18, links t19
WHERE t0.b = t1.a AND t1.b = t2.a AND t2.b = t3.a AND t3.b = t4.a AND t4.b = t5.a AND t5.b = t6.a AND t6.b = t7.a AND t7.b = t8.a AND t8.b = t9.a AND t9.b = t10.a AND t10.b = t11.a AND t11.b = t12.a AND t12.b = t13.a AND t13.b = t14.a AND t14.b = t15.a AND t15.b = t16.a AND t16.b = t17.a AND t17.b = t18.a AND t18.b = t19.a AND p.a = t0.a AND t0.a < t4.a AND t0.s::INTEGER < 2;
--> 0 | NULL
--> 1 | 0
