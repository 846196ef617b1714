-- Sequences come first, so that what is saved during a restore cannot take a number from the backup.
create function begin_restore(p_tables jsonb, p_sequences jsonb) returns void language plpgsql as $$
declare
    table_name text;
begin
    lock table thoughts in exclusive mode;
    if exists (select from thoughts) or exists (select from inbox where state = 'waiting') then
        raise exception 'This brain is not empty.' using errcode = 'TB001';
    end if;
    foreach table_name in array texts(p_tables) loop
        execute format('delete from %s where true', (select relation from backed_up_tables where name = table_name));
    end loop;
    perform setval(relation, greatest((p_sequences ->> name)::bigint, pg_sequence_last_value(relation)))
    from own_sequences where p_sequences ->> name is not null;
end $$;

-- Columns that the rows lack take their defaults, so a backup fits a later version's tables. A row that is there
-- already stays as it is: a backup's latest changes are restored first.
create function insert_restored(p_table text, p_rows jsonb) returns void language plpgsql as $$
declare
    target regclass := (select relation from backed_up_tables where name = p_table);
    names text;
    sources text;
begin
    select string_agg(quote_ident(attname), ', '),
           string_agg(case when attnotnull and atttypid = 'jsonb'::regtype  -- JSON's null arrives as SQL's
                           then format('coalesce(%I, ''null'')', attname) else quote_ident(attname) end, ', ')
    into names, sources
    from pg_attribute
    where attrelid = target and attnum > 0 and not attisdropped and attgenerated = '' and p_rows -> 0 ? attname;
    execute format(
        'insert into %1$s (%2$s) overriding system value '
        'select %3$s from jsonb_populate_recordset(null::%1$s, $1) on conflict do nothing',
        target, names, sources
    ) using p_rows;
end $$;

-- An adopted table may have gaps that ours does not allow, and columns that ours does not have.
create function restore_thoughts(p_rows jsonb) returns void language plpgsql as $$
declare
    ours text[] := array(select attname::text from pg_attribute where attrelid = 'thoughts'::regclass and attnum > 0);
begin
    perform insert_restored('thoughts', jsonb_agg(r || jsonb_build_object(
        'id', case when r ->> 'id' ~ '^[0-9a-f-]{36}$' then r ->> 'id' else gen_random_uuid()::text end,
        'content', coalesce(r ->> 'content', ''),
        'created_at', coalesce(r ->> 'created_at', now()::text),
        'updated_at', coalesce(r ->> 'updated_at', r ->> 'created_at', now()::text)
    ))) from jsonb_array_elements(p_rows) r;
    insert into kept_columns
    select (r ->> 'seq_id')::bigint, others
    from jsonb_array_elements(p_rows) r,
         lateral (select r - case when r ->> 'id' ~ '^[0-9a-f-]{36}$' then ours else array_remove(ours, 'id') end) o (others)
    where others <> '{}'
    on conflict do nothing;
end $$;

-- Lines that refer to a row that is not there, or not yet, are set aside.
create function restore_rows(p_table text, p_lines text) returns void language plpgsql as $$
declare
    rows jsonb := ('[' || replace(p_lines, e'\n', ',') || ']')::jsonb;
begin
    set constraints all immediate;
    if p_table = 'thoughts' then
        perform restore_thoughts(rows);
    else
        perform insert_restored(p_table, rows);
    end if;
exception when foreign_key_violation then
    if jsonb_array_length(rows) = 1 then
        insert into restore_strays values (p_table, p_lines);
    else
        perform restore_rows(p_table, line) from string_to_table(p_lines, e'\n') line;
    end if;
end $$;

-- Returns how many of the rows set aside refer to nothing at all.
create function place_strays() returns integer language plpgsql as $$
declare
    waiting restore_strays[];
begin
    loop
        with taken as (delete from restore_strays s where true returning s)
        select coalesce(array_agg(s), '{}') into waiting from taken;
        perform restore_rows(table_name, line) from unnest(waiting);
        if (select count(*) from restore_strays) = cardinality(waiting) then
            return cardinality(waiting);
        end if;
    end loop;
end $$;

-- Leases in a backup belong to workers of another time.
create function finish_restore() returns void language sql as $$
    select free_leases(to_jsonb(lease_holders()));
    delete from restore_strays where true;
    delete from state where name = 'restoring'
$$;
