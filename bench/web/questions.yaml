# Model-labelled. Each question was written from a paragraph drawn at random, before any search was run.
# The first, third, fifth… of a site were used for tuning. After a question stand the pages that answer it.
python:
  folder: usr/share/doc/python3.11/html
  need: How to use the logging module of Python
  questions:
    Which key completes commands by default in a line-oriented command interpreter?: [library/cmd.html]
    How do I show a native dialog for choosing a file?: [library/dialog.html]
    How does a C extension keep per-module state instead of static globals?:
      [c-api/module.html, howto/isolating-extensions.html]
    How can I test whether a character is an ASCII control character?: [library/curses.ascii.html]
    How do I register a function that responds to XML-RPC requests?: [library/xmlrpc.server.html]
    What does it mean that the values from PyErr_Fetch are unnormalized?: [c-api/exceptions.html]
    How do I serialize an email message to bytes?: [library/email.generator.html, library/email.message.html]
    What happens to slice values larger than PY_SSIZE_T_MAX?: [c-api/slice.html]
    What does PyIter_Next return when no values remain?: [c-api/iter.html]
    Are the replacement fields of an f-string evaluated at run time?: [reference/lexical_analysis.html]
    Does optparse support required options?: [library/optparse.html]
    What happens when I decompress xz data after the end of the stream?: [library/lzma.html]
    Which C function imports a module through the current import hook?: [c-api/import.html]
postgresql:
  folder: usr/share/doc/postgresql-doc-15/html
  need: Backing up and restoring a PostgreSQL server
  questions:
    What does currval return if nextval was never called in this session?: [functions-sequence.html]
    Which information schema view describes the elements of arrays?: [infoschema-element-types.html]
    Which index suits a table with many columns that are queried in arbitrary combinations?: [bloom.html]
    How can I store a set of key/value pairs in a single value?: [hstore.html]
    How do I make a text search query where one term is immediately followed by another?:
      [textsearch-features.html, textsearch-intro.html, functions-textsearch.html]
    Can pg_rewind return without waiting for files to be written to disk?: [app-pgrewind.html]
    Which configure options enable features that are not built by default?: [install-procedure.html]
    Which relkind letter stands for a materialized view?: [catalog-pg-class.html]
    What happens if ident authentication is specified for a local connection?: [auth-pg-hba-conf.html, auth-ident.html]
    How do I subtract two numeric variables in embedded SQL in C?: [ecpg-pgtypes.html]
    In PL/Python, how do I make two updates roll back together on an exception?: [plpython-subtransaction.html]
    Can a SCROLL cursor use FOR UPDATE?: [plpgsql-cursors.html, sql-declare.html]
    Why is to_timestamp of an extracted epoch misleading?: [functions-datetime.html]
    How do I filter WAL records by a custom resource manager?: [pgwaldump.html]
sqlite:
  folder: usr/share/doc/sqlite3
  need: The limits and compile-time options of SQLite
  questions:
    How can I see which indexes a query uses?: [eqp.html]
    Can another process overwrite a database file with garbage?: [howtocorrupt.html]
    How do I set the maximum heap size on Windows?: [c3ref/c_config_covering_index_scan.html, capi3ref.html]
    Which status parameter records the largest memory allocation request?:
      [c3ref/c_status_malloc_count.html, capi3ref.html]
    How do I make a copy of an sqlite3_value object?: [c3ref/value_dup.html, capi3ref.html]
    Does renaming a column also change the triggers and views that use it?: [lang_altertable.html]
    When is a pointer from sqlite3_column_text invalidated?: [c3ref/column_blob.html, capi3ref.html]
    How does avg treat strings that do not look like numbers?: [lang_aggfunc.html]
    Is it safe to use a database on a remote network filesystem?: [useovernet.html]
    Is an index usable when its left-most column is not constrained?: [optoverview.html]
    How deep can an expression tree be?: [limits.html]
    How do I load a statically linked extension into every new connection?:
      [c3ref/auto_extension.html, capi3ref.html, loadext.html]
    Which virtual table lists the tables that a statement uses?: [bytecodevtab.html]
    Who must maintain the website under the consortium agreement?: [consortium_agreement-20071201.html]
apache:
  folder: usr/share/doc/apache2-doc/manual/en
  need: Caching and proxy settings of the Apache HTTP Server
  questions:
    How do I name a DBM file of user groups for authorization?: [mod/mod_authz_dbm.html]
    Which module manages SQL database connections?: [mod/mod_dbd.html]
    How does an output filter save a brigade of buckets for later?: [developer/output-filters.html]
    Which environment variable holds a unique value for each request?: [env.html, mod/mod_unique_id.html]
    In which phase are per-directory rewrite rules applied?: [rewrite/tech.html]
    When is a file opened with ap_popenf closed?: [developer/API.html]
    Where is an example for someone who wants to write a module?: [mod/mod_example_hooks.html, developer/modguide.html]
    Which parameter is required when I define a filter that runs an external command?: [mod/mod_ext_filter.html]
    How do I create a password file to protect a directory?: [howto/auth.html, programs/htpasswd.html]
    How do I trust a list of internal proxies to present the client IP?: [mod/mod_remoteip.html]
    How do I get verbose SSL debugging in the error log?: [ssl/ssl_howto.html]
    Which modules are needed for load balancing?: [mod/mod_proxy_balancer.html]
debian-reference:
  folder: usr/share/debian-reference
  need: Debian 软件包管理
  home: index.zh-cn.html
  questions:
    有永久 IP 地址的系统应该用什么主机名？: [ch05.zh-cn.html]
    电子邮件怎样支持音频和图像附件？: [ch06.zh-cn.html]
    less 怎样显示 ANSI 颜色？: [ch01.zh-cn.html]
    怎样自动跟踪 unstable 里的某些软件包？: [ch02.zh-cn.html]
    怎样启动 MC 的查看器？: [ch01.zh-cn.html]
    修改引导加载程序之前要准备什么？: [ch03.zh-cn.html]
