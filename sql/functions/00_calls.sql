-- Files load in name order. Lists and records arrive as jsonb; these unpack them.
create function texts(list jsonb) returns text[] language sql immutable as $$
    select array(select jsonb_array_elements_text(list))
$$;

create function numbers(list jsonb) returns bigint[] language sql immutable as $$
    select texts(list)::bigint[]
$$;

-- Later than this, a record was made by a clock that ran ahead. Processes and machines may differ by less.
create function horizon(p_now timestamptz) returns timestamptz language sql stable as $$
    select p_now + interval '5 minutes'
$$;

-- The one door for both psycopg and Supabase's rpc. `calls` is [[name, {argument: value}], ...];
-- each runs as name(p_argument => value), all in one transaction. Returns their results in order.
-- With a key, a repeat returns the first results and does nothing.
create or replace function public.third_brain_call(calls text, commit_key text default null)
returns json language plpgsql set search_path from current set jit = off set timezone = 'UTC' as $$
declare
    call jsonb;
    result json;
    results json[] := '{}';
begin
    if commit_key is not null then
        insert into commits (key) values (commit_key::uuid) on conflict do nothing;
        if not found then
            return (select c.result::json from commits c where c.key = commit_key::uuid);
        end if;
    end if;
    for call in select jsonb_array_elements(calls::jsonb) loop
        execute format(
            'select to_json(third_brain_code.%I(%s))',
            call ->> 0,
            (select string_agg(format('%I => %L', 'p_' || key, value), ', ') from jsonb_each_text(call -> 1))
        ) into result;
        results := array_append(results, result);
    end loop;
    if commit_key is not null then
        update commits set result = to_jsonb(results) where key = commit_key::uuid;
    end if;
    return to_json(results);
exception when sqlstate 'TB001' or sqlstate 'TB002' or deadlock_detected then
    -- Conflicts and lost leases. The code goes in the message because not every gateway passes codes on.
    raise exception '[%] %', sqlstate, sqlerrm;
end $$;

create function forget_old_commits() returns void language sql as $$
    delete from commits where made_at < now() - interval '1 day'
$$;

-- Derived tables can be rebuilt, so backups leave them out.
create view own_tables as
    select c.oid::regclass as relation, c.relname::text as name,
           obj_description(c.oid, 'pg_class') is not distinct from 'derived' as is_derived
    from pg_class c
    where c.relkind = 'r'
      and (c.relnamespace = 'third_brain'::regnamespace or c.oid in ('public.thoughts'::regclass, 'public.passages'::regclass));
