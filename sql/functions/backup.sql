-- Backup and restore, over whatever tables there are. The backup before a migration calls the functions that the
-- previous version installed, so backup_start, backup_page and backup_finish must keep their arguments and results.
create view backed_up_tables as
    select relation, name,
           case when name = 'thoughts' then 'seq_id' else coalesce((
               select string_agg(quote_ident(a.attname), ', ' order by k.place)
               from pg_index i, unnest(i.indkey) with ordinality k (attnum, place), pg_attribute a
               where i.indrelid = relation and i.indisprimary and a.attrelid = relation and a.attnum = k.attnum
           ), 'ctid') end as key_columns,
           array(
               select p.name from pg_constraint c join own_tables p on p.relation = c.confrelid
               where c.conrelid = t.relation and c.contype = 'f' and p.name <> t.name and not p.is_derived
           ) as parents
    from own_tables t
    where not is_derived;

create view own_sequences as
    select relname::text as name, oid::regclass as relation
    from pg_class where relkind = 'S' and relnamespace = 'third_brain'::regnamespace
    union all select 'thoughts', pg_get_serial_sequence('public.thoughts', 'seq_id')::regclass;

-- `horizon` is the oldest transaction that may yet commit: any row that changes from now on is at least that young.
create function backup_start() returns jsonb language sql stable as $$
    select jsonb_build_object(
        'horizon', pg_snapshot_xmin(pg_current_snapshot())::text,
        'tables', (select jsonb_object_agg(name, parents) from backed_up_tables),
        'migrations', (select jsonb_agg(name order by name) from installed where name <> 'functions')
    )
$$;

-- Rows as JSON Lines, in key order, until they pass `p_bytes`. `after` is null on the last page.
create function backup_page(p_table text, p_since text, p_after jsonb, p_bytes integer)
returns jsonb language plpgsql stable as $$
declare
    keys text := (select key_columns from backed_up_tables where name = p_table);
    found_row record;
    lines text[] := '{}';
    size bigint := 0;
begin
    for found_row in execute format(
        'select to_jsonb(t.*)::text as line, jsonb_build_array(%s) as key from %s t where %s and %s order by %1$s',
        keys,
        (select relation from backed_up_tables where name = p_table),
        case when p_since is null then 'true' else format('age(xmin) between 0 and age(%L::xid8::xid)', p_since) end,
        case when p_after is null then 'true'
             else format('(%s) > (%s)', keys, (select string_agg(quote_literal(v), ', ') from unnest(texts(p_after)) v)) end
    ) loop
        lines := lines || found_row.line;
        size := size + octet_length(found_row.line);
        if size >= p_bytes then
            return jsonb_build_object('rows', array_to_string(lines, e'\n'), 'after', found_row.key);
        end if;
    end loop;
    return jsonb_build_object('rows', array_to_string(lines, e'\n'), 'after', null);
end $$;

-- All that changed since the horizon, seen at one instant. Null when that is too much for one answer.
create function backup_finish(p_since text, p_bytes integer) returns jsonb language plpgsql stable as $$
declare
    table_name text;
    page jsonb;
    changed jsonb := '{}';
begin
    for table_name in select name from backed_up_tables loop
        page := backup_page(table_name, p_since, null, p_bytes);
        if page -> 'after' <> 'null' then
            return null;
        end if;
        changed := changed || jsonb_build_object(table_name, page -> 'rows');
    end loop;
    return jsonb_build_object(
        'changed', changed,
        'sequences', (select jsonb_object_agg(name, pg_sequence_last_value(relation)) from own_sequences),
        'thoughts', (select count(*) from thoughts)
    );
end $$;
