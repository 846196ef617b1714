create function put_media_chunk(p_file jsonb, p_position integer, p_data text) returns void language sql as $$
    insert into media select * from jsonb_populate_record(null::media, p_file) on conflict do nothing;
    insert into media_chunks values (p_file ->> 'id', p_position, decode(p_data, 'base64')) on conflict do nothing
$$;

create function get_media(p_id text) returns jsonb language sql stable as $$
    select to_jsonb(m) from media m where id = p_id
$$;

create function get_media_chunk(p_id text, p_position integer) returns text language sql stable as $$
    select encode(data, 'base64') from media_chunks where media_id = p_id and position = p_position
$$;

create function attach_media(p_message_id bigint, p_ids jsonb) returns void language sql as $$
    insert into message_media select p_message_id, unnest(texts(p_ids)) on conflict do nothing
$$;

create function media_of_message(p_message_id bigint) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(m order by m.name), '[]')
    from message_media join media m on m.id = media_id where message_id = p_message_id
$$;

-- Deleting a thought for good deletes the files that no other thought names.
create function forget_media() returns trigger language plpgsql security definer set search_path from current as $$
begin
    delete from media m
    where m.id in (select file ->> 'id' from jsonb_array_elements(old.metadata -> 'files') file)
      and not exists (
          select from thoughts t
          where t.metadata ? 'files' and t.metadata -> 'files' @> jsonb_build_array(jsonb_build_object('id', m.id))
      );
    return null;
end $$;

create trigger third_brain_media after delete on thoughts
    for each row when (jsonb_typeof(old.metadata -> 'files') = 'array') execute function forget_media();
