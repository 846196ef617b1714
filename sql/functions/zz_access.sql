-- Last, so that it covers everything above: closed to all but the owner and Supabase's service role.
do $$
declare
    outsiders text := (
        select string_agg(name, ', ')
        from (select 'public' union all select rolname::text from pg_roles where rolname in ('anon', 'authenticated')) r (name)
    );
    objects text[] := array[
        'schema third_brain, third_brain_code',
        'all tables in schema third_brain, third_brain_code',
        'all sequences in schema third_brain',
        'all functions in schema third_brain, third_brain_code',
        'table public.thoughts, public.passages',
        'sequence ' || pg_get_serial_sequence('public.thoughts', 'seq_id')
    ] || array(
        select 'function ' || oid::regprocedure from pg_proc
        where pronamespace = 'public'::regnamespace and proname in ('third_brain_call', 'query_thoughts')
    );
    object text;
    own record;
begin
    for own in select relation from own_tables join pg_class c on c.oid = relation where not c.relrowsecurity loop
        execute format('alter table %s enable row level security', own.relation);
    end loop;
    foreach object in array objects loop
        execute format('revoke all on %s from %s', object, outsiders);
        if to_regrole('service_role') is not null then
            execute format('grant %s on %s to service_role', case when object like 'schema %' then 'usage' else 'all' end, object);
        end if;
    end loop;
end $$;
