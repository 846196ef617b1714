create function get_state(p_name text) returns jsonb language sql stable as $$
    select value from state where name = p_name
$$;

create function set_state(p_entries jsonb) returns void language sql as $$
    insert into state select * from jsonb_each(p_entries)
    on conflict (name) do update set value = excluded.value
$$;

-- Stores those entries that are not there yet, and returns what now stands under their names.
create function settle_state(p_entries jsonb) returns jsonb language sql as $$
    insert into state select * from jsonb_each(p_entries) on conflict do nothing;
    select jsonb_object_agg(name, value) from state where p_entries ? name
$$;

create function installed_schema() returns jsonb language sql stable as $$
    select jsonb_object_agg(name, checksum) from installed
$$;

create function set_trip(p_trip jsonb) returns void language sql as $$
    select set_state(jsonb_build_object('trip', p_trip))
$$;
